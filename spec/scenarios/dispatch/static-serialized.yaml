version: 1
summary: The one chunk of a team of one is dispatched.
needs: [dispatch]
steps:
  - parallel:
      threads: 1
      steps:
        - loop: {iterations: 4, schedule: static}
