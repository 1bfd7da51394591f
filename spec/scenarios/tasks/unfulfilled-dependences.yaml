version: 1
summary: Each dependence on a task that has not run is reported.
needs: [task_dependence]
steps:
  - parallel:
      steps:
        - masked: {filter: 1, steps: [sample]}
        - masked:
            steps:
              - task: {depend: [{out: a}]}
              - task: {depend: [{in: a}]}
              - task: {depend: [{in: a}]}
              - task: {depend: [{mutexinoutset: a}]}
              - task: {depend: [{inout: a}, {in: b}]}
              - taskwait: {depend: [{in: a}]}
              - taskwait: {depend: [{out: a}]}
