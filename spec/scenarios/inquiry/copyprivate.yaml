version: 1
summary: Addresses and frames in the barriers of copyprivate.
inquire: true
ignore: [sync.workshare-barrier]
steps:
  - parallel: {steps: [{single: {copyprivate: true}}, masked]}
