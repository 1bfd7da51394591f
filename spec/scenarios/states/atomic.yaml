version: 1
summary: A thread that waits for an atomic region is sampled.
inquire: true
steps:
  - parallel:
      steps:
        - barrier
        - atomic: {locked: true, steps: [sample]}
