version: 1
summary: One thread is the executor, and the others say that they are not.
needs: [work]
steps:
  - parallel:
      threads: 3
      steps:
        - single
        - single: {nowait: true}
