version: 1
summary: Chunks hold more than 32 bits.
needs: [dispatch]
steps:
  - parallel:
      threads: 2
      steps:
        - loop: {iterations: 20000000000, schedule: dynamic, chunk: 5000000000}
