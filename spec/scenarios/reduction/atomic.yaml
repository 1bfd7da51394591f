version: 1
summary: A reduction that is combined by the atomic method is reported.
needs: [reduction]
reduction_method: atomic
steps:
  - parallel: {threads: 4, reduction: true}
