version: 1
summary: Only the primary thread reports a masked region.
needs: [masked]
steps:
  - parallel:
      threads: 3
      steps:
        - masked
