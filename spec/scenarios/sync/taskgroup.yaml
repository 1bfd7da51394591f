version: 1
summary: A taskgroup is a region around its block and its wait.
needs: [sync_region]
steps:
  - parallel:
      threads: 2
      steps:
        - taskgroup: {steps: [task, task]}
