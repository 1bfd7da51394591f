version: 1
summary: Each task of a taskloop dispatches its chunk, even if it starts at once.
needs: [dispatch]
steps:
  - parallel:
      threads: 2
      steps:
        - single:
            steps:
              - taskloop: {iterations: 12, num_tasks: 3, if: false}
