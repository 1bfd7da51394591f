version: 1
summary: A task's memory holds what the task took along.
steps:
  - parallel: {steps: [{task: {steps: [{ask: {about: task_memory}}]}}]}
