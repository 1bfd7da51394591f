version: 1
summary: A parallel region whose reduction is open to tasks.
inquire: true
ignore: [worksharing.reduction]
steps:
  - parallel: {reduction: true, task_modifier: true, steps: [task]}
