version: 1
summary: A thread that waits for its turn in an ordered region is sampled.
inquire: true
steps:
  - parallel:
      steps:
        - barrier
        - loop: {iterations: 2, schedule: static, steps: [{ordered: {steps: [sample]}}]}
