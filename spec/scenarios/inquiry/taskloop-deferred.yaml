version: 1
summary: Frames and states in the deferred tasks of a taskloop.
inquire: true
steps:
  - parallel:
      steps:
        - masked: {filter: 1, steps: [sample]}
        - masked: {steps: [{taskloop: {iterations: 4, num_tasks: 2}}]}
