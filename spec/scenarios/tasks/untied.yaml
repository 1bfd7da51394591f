version: 1
summary: An untied task says so, and each of its switches is reported.
needs: [task_create]
steps:
  - task: {untied: true, steps: [taskyield, task]}
