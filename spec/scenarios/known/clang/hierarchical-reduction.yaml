version: 1
summary: Only its path for threads that spin on one core reports them.
needs: [reduction]
reduction_method: tree
reduction_barrier: hierarchical,hierarchical
steps: [{parallel: {threads: 9, reduction: true}}]
