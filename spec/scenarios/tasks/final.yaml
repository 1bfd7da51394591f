version: 1
summary: A final task and its included children say so.
needs: [task_create]
steps:
  - parallel:
      threads: 2
      steps:
        - task: {final: true, steps: [task]}
