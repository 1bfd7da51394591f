version: 1
summary: A taskloop is a work region with a taskgroup.
needs: [work]
without: [dispatch]
steps:
  - parallel:
      threads: 2
      steps:
        - single:
            steps:
              - taskloop: {iterations: 12, grainsize: 4}
