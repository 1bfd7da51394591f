version: 1
summary: Every chunk of a dynamic loop is dispatched.
needs: [dispatch]
steps:
  - parallel:
      threads: 3
      steps:
        - loop: {iterations: 13, schedule: dynamic, chunk: 2}
