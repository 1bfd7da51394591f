version: 1
summary: A flush names its thread.
needs: [flush]
steps:
  - parallel:
      threads: 2
      steps:
        - flush
