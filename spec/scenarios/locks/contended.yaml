version: 1
summary: Four threads take turns with one lock.
needs: [mutex_acquire]
steps:
  - parallel:
      threads: 4
      steps:
        - lock: {shared: true}
        - lock: {shared: true, nest: true, depth: 2}
