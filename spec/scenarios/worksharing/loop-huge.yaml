version: 1
summary: count holds more than 32 bits.
needs: [work]
without: [dispatch]
steps:
  - parallel:
      threads: 2
      steps:
        - loop: {iterations: 10000000000, schedule: static}
