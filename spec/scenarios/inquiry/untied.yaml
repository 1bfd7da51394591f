version: 1
summary: Frames and ancestors of an untied task.
inquire: true
ignore: [tasks.binding, tasks.lifetime]
steps:
  - task: {untied: true, steps: [task, taskwait]}
