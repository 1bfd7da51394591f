version: 1
summary: The runtime reads its caller's frame pointer, which optimized code does not keep.
inquire: true
optimize: 2
steps: [{task: {if: false}}]
