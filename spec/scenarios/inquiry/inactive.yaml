version: 1
summary: Ancestors where the limit of active levels serializes a region.
inquire: true
active_levels: 1
steps:
  - parallel: {steps: [{parallel: {threads: 3, steps: [{parallel: {threads: 3}}]}}]}
