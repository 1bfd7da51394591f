version: 1
summary: A taskwait with a depend clause is reported as a task.
needs: [dependences]
steps:
  - parallel:
      threads: 2
      steps:
        - single:
            steps:
              - task: {depend: [{out: a}]}
              - taskwait: {depend: [{in: a}]}
