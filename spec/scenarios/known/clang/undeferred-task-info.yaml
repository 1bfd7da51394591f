version: 1
summary: In its `task_create`, level 0 is not the task that creates it.
inquire: true
steps: [{task: {if: false}}]
