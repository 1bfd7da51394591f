version: 1
summary: An event that is fulfilled after its task's block is late.
needs: [task_create]
steps:
  - parallel:
      threads: 2
      steps:
        - single:
            steps:
              - task: {detach: parent, if: false}
