version: 1
summary: Every chunk of a guided loop is dispatched.
needs: [dispatch]
steps:
  - parallel:
      threads: 2
      steps:
        - loop: {iterations: 40, schedule: guided}
