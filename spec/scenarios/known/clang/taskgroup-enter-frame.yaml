version: 1
summary: A task that runs meanwhile cannot tell the runtime's frames from its parent's.
inquire: true
steps:
  - parallel:
      steps:
        - masked: {filter: 1, steps: [sample]}
        - masked: {steps: [{taskgroup: {steps: [task]}}]}
