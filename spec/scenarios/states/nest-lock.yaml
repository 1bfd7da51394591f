version: 1
summary: A thread that waits for a nestable lock is sampled.
inquire: true
steps:
  - parallel:
      steps:
        - barrier
        - lock: {shared: true, nest: true, steps: [sample]}
