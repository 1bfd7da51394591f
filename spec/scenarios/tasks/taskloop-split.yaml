version: 1
summary: A long taskloop may be split by tasks of the runtime.
ignore: [tasks.taskloop-chunks]
steps:
  - taskloop: {iterations: 24, grainsize: 1}
