version: 1
summary: Each thread reports its part in a loop with schedule(static).
needs: [work]
without: [dispatch]
steps:
  - parallel:
      threads: 2
      steps:
        - loop: {iterations: 12, schedule: static}
