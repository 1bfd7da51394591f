version: 1
summary: The extra one has the value of the bound. libgomp stops before it.
steps:
- taskloop: {iterations: 6, num_tasks: 2, down: true}
