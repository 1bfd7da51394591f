version: 1
summary: An undeferred task announces its own dependences.
needs: [dependences]
steps:
  - parallel:
      threads: 2
      steps:
        - single:
            steps:
              - task: {if: false, depend: [{inout: a}]}
