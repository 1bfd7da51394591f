version: 1
summary: Every chunk of schedule(static, 2) is dispatched.
needs: [dispatch]
steps:
  - parallel:
      threads: 2
      steps:
        - loop: {iterations: 12, schedule: static, chunk: 2}
