version: 1
summary: After the switch back to its parent, the next `task_schedule` has the task as both prior
  and next.
steps:
- task: {untied: true}
