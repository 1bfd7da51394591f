version: 1
summary: The helper is reported as an explicit task. Its `task_create` events name the task that met
  the construct, which is not running.
steps:
- taskloop: {iterations: 11, grainsize: 1}
