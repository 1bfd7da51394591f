version: 1
summary: A reduction that is combined by the tree method is reported.
needs: [reduction]
reduction_method: tree
steps:
  - parallel: {threads: 4, reduction: true}
