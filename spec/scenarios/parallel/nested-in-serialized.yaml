version: 1
summary: A team starts inside a serialized region.
steps:
  - parallel:
      threads: 1
      steps:
        - parallel: {threads: 2}
