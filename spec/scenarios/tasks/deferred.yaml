version: 1
summary: Tasks are created, scheduled and completed once.
needs: [task_create]
steps:
  - parallel:
      threads: 3
      steps:
        - single:
            steps:
              - task
              - task
              - task: {steps: [task, taskwait]}
