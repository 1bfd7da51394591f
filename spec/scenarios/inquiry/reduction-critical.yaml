version: 1
summary: Addresses and frames in reductions by the critical method.
inquire: true
reduction_method: critical
needs: [reduction]
steps:
  - parallel: {reduction: true, steps: [{loop: {reduction: true}}, {loop: {reduction: true, nowait: true}}]}
  - parallel: {threads: 1, reduction: true, steps: [{loop: {reduction: true, schedule: dynamic}}]}
