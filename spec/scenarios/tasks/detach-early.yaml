version: 1
summary: An event that is fulfilled while its task runs is early.
needs: [task_create]
steps:
  - parallel:
      threads: 2
      steps:
        - single:
            steps:
              - task: {detach: self}
