version: 1
summary: A loop without iterations is still a worksharing region.
needs: [work]
without: [dispatch]
steps:
  - parallel:
      threads: 2
      steps:
        - loop: {iterations: 0, schedule: static}
