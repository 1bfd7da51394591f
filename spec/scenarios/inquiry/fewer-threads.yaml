version: 1
summary: A team that gets fewer threads than it asked for.
inquire: true
thread_limit: 2
steps:
  - parallel: {threads: 4, steps: [barrier]}
