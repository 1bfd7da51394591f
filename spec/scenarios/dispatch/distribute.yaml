version: 1
summary: Each team's chunk is dispatched.
needs: [dispatch]
steps:
  - teams:
      teams: 2
      steps:
        - distribute: {iterations: 8}
