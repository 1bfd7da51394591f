version: 1
summary: Each task announces its dependences.
needs: [dependences]
steps:
  - parallel:
      threads: 2
      steps:
        - single:
            steps:
              - task: {depend: [{out: a}]}
              - task: {depend: [{in: a}, {inout: b}]}
              - task: {depend: [{in: a}, {in: b}]}
