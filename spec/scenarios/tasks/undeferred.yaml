version: 1
summary: A task with if(0) says that it is undeferred.
needs: [task_create]
steps:
  - parallel:
      threads: 2
      steps:
        - task: {if: false}
