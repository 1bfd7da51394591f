version: 1
summary: Addresses and frames in reductions by the atomic method.
inquire: true
reduction_method: atomic
ignore: [worksharing.reduction]
steps:
  - parallel: {reduction: true, steps: [{loop: {reduction: true}}, {loop: {reduction: true, nowait: true}}]}
