version: 1
summary: An ordered region is requested, acquired and released.
without: [dispatch]
needs: [mutex_acquire]
steps:
  - parallel:
      threads: 2
      steps:
        - loop: {iterations: 6, schedule: dynamic, steps: [ordered]}
