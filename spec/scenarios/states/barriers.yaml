version: 1
summary: Threads that wait at each kind of barrier are sampled.
inquire: true
steps:
  - parallel:
      steps:
        - masked: {steps: [sample]}
        - barrier
        - single: {steps: [sample]}
        - masked: {steps: [task, sample]}
        - barrier
        - loop: {iterations: 1, schedule: dynamic, steps: [sample]}
        - masked: {steps: [task, sample]}
  - sample
