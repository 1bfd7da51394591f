version: 1
summary: Addresses and frames of dependent tasks.
inquire: true
steps:
  - parallel:
      steps:
        - masked:
            steps:
              - task: {depend: [{out: a}], steps: [sample]}
              - sample
              - task: {depend: [{in: a}]}
              - taskwait: {depend: [{inout: a}]}
        - barrier
  - task: {depend: [{inout: a}]}
  - taskwait: {depend: [{in: a}]}
