version: 1
summary: A task's frames after it has created a task that must wait for another.
inquire: true
steps:
  - parallel:
      steps:
        - masked:
            steps:
              - task: {depend: [{out: a}], steps: [sample]}
              - task: {depend: [{in: a}]}
              - sample
