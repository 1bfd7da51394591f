version: 1
summary: count is the number of iterations of the generated loop.
needs: [work]
without: [dispatch]
steps:
  - parallel:
      threads: 2
      steps:
        - loop: {iterations: 10, transform: tile, factor: 4, schedule: static}
        - loop: {iterations: 10, transform: unroll, factor: 2, schedule: static}
