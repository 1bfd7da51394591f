version: 1
summary: A target region generates a target task.
needs: [target_emi, task_create]
steps:
  - target
