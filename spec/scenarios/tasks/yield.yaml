version: 1
summary: A task yields.
needs: [task_create]
steps:
  - parallel:
      threads: 2
      steps:
        - single:
            steps:
              - task: {steps: [task, taskyield]}
