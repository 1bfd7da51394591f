version: 1
summary: Addresses and frames in a masked region with a filter.
inquire: true
steps:
  - parallel: {threads: 2, steps: [{masked: {filter: 1}}]}
