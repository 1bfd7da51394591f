version: 1
summary: A reduction that is combined by the critical method is reported.
needs: [reduction]
reduction_method: critical
steps:
  - parallel: {threads: 4, reduction: true}
