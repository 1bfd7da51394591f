version: 1
summary: A loop with nowait reports no barrier.
needs: [work]
without: [dispatch]
steps:
  - parallel:
      threads: 3
      steps:
        - loop: {iterations: 6, schedule: static, nowait: true}
        - loop: {iterations: 6, schedule: dynamic, nowait: true}
