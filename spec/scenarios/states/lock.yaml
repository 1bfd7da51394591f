version: 1
summary: A thread that waits for a lock is sampled.
inquire: true
steps:
  - parallel:
      steps:
        - barrier
        - lock: {shared: true, steps: [sample]}
