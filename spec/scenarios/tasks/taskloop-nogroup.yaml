version: 1
summary: A taskloop with nogroup reports no taskgroup.
needs: [work]
without: [dispatch]
steps:
  - parallel:
      threads: 2
      steps:
        - single:
            steps:
              - taskloop: {iterations: 12, num_tasks: 2, nogroup: true}
