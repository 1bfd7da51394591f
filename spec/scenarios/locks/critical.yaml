version: 1
summary: A critical region is requested, acquired and released.
needs: [mutex_acquire]
steps:
  - parallel:
      threads: 3
      steps:
        - critical
        - critical: {hint: contended}
