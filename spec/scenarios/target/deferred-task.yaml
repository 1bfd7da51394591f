version: 1
summary: A deferred target region generates a target task.
needs: [target_emi, task_create]
ignore: [parallel.masked-pairs]
steps:
  - target: {nowait: true}
