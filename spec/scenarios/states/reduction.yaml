version: 1
summary: A thread that waits at the barrier of a tree reduction is sampled.
reduction_method: tree
inquire: true
steps:
  - parallel: {reduction: true, steps: [{masked: {steps: [sample]}}]}
