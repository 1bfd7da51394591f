version: 1
summary: Return addresses of a taskloop and its tasks.
inquire: true
ignore: [tasks.taskloop-chunks]
steps:
  - taskloop: {iterations: 2, num_tasks: 2}
  - taskloop: {iterations: 2, num_tasks: 2, nogroup: true}
  - taskloop: {iterations: 24, grainsize: 1}
