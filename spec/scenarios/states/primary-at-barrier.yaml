version: 1
summary: The primary thread is sampled at the barrier that closes its region.
inquire: true
steps:
  - parallel: {steps: [{masked: {filter: 1, steps: [sample]}}]}
