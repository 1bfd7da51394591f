version: 1
summary: A thread that waits for a critical region is sampled.
inquire: true
steps:
  - parallel:
      steps:
        - barrier
        - critical: {steps: [sample]}
