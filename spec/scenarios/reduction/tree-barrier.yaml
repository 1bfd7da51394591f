version: 1
summary: A reduction inside the runtime's `tree` barrier.
needs: [reduction]
reduction_method: tree
reduction_barrier: tree,tree
steps:
  - parallel: {threads: 9, reduction: true}
