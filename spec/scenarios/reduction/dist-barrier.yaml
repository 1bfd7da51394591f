version: 1
summary: A reduction inside the runtime's `dist` barrier.
needs: [reduction]
reduction_method: tree
reduction_barrier: dist,dist
steps:
  - parallel: {threads: 9, reduction: true}
