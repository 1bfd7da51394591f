version: 1
summary: The `enter_frame` of a task that meets a taskloop is an inner frame of the runtime. While
  the loop's tasks run, it can lie below theirs.
inquire: true
steps: [{taskloop: {iterations: 40, num_tasks: 20}}]
