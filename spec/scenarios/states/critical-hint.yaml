version: 1
summary: A thread that waits for a critical region with a hint is sampled.
inquire: true
steps:
  - parallel:
      steps:
        - barrier
        - critical: {hint: uncontended, steps: [sample]}
