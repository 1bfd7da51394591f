version: 1
summary: A taskwait is a region around its wait.
needs: [sync_region]
steps:
  - parallel:
      threads: 2
      steps:
        - task
        - taskwait
