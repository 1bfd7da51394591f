version: 1
summary: A profiler cannot name its source line.
inquire: true
steps: [taskloop]
