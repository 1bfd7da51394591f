version: 1
summary: Each thread's block of a static loop is dispatched.
needs: [dispatch]
steps:
  - parallel:
      threads: 2
      steps:
        - loop: {iterations: 12, schedule: static}
