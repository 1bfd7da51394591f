version: 1
summary: mutexinoutset is announced as such.
needs: [dependences]
steps:
  - parallel:
      threads: 2
      steps:
        - single:
            steps:
              - task: {depend: [{mutexinoutset: a}]}
              - task: {depend: [{mutexinoutset: a}]}
              - task: {depend: [{in: a}]}
