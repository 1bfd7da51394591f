version: 1
summary: Each thread of a team starts a team of its own.
steps:
  - parallel:
      threads: 2
      steps:
        - parallel: {threads: 2}
