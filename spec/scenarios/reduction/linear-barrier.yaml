version: 1
summary: A reduction inside the runtime's `linear` barrier.
needs: [reduction]
reduction_method: tree
reduction_barrier: linear,linear
steps:
  - parallel: {threads: 9, reduction: true}
