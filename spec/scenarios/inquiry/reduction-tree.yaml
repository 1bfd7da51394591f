version: 1
summary: Addresses and frames in reductions by the tree method.
inquire: true
reduction_method: tree
needs: [reduction]
steps:
  - parallel: {reduction: true, steps: [{loop: {reduction: true}}, {loop: {reduction: true, nowait: true}}]}
