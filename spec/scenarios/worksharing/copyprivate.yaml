version: 1
summary: A single region with copyprivate ends in a barrier.
needs: [work]
steps:
  - parallel: {steps: [{single: {copyprivate: true}}]}
