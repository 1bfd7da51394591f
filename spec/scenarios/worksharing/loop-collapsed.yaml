version: 1
summary: count is the number of collapsed iterations.
needs: [work]
without: [dispatch]
steps:
  - parallel:
      threads: 2
      steps:
        - loop: {iterations: 3, collapse: 4, stride: 2, schedule: static}
