version: 1
summary: Each team reports its part in a distribute loop.
needs: [work]
without: [dispatch]
steps:
  - teams:
      teams: 2
      steps:
        - distribute: {iterations: 8}
