version: 1
summary: Only the filtered thread reports a masked region.
needs: [masked]
steps:
  - parallel:
      threads: 3
      steps:
        - masked: {filter: 1}
