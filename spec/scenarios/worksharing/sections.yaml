version: 1
summary: Each thread reports its part in a sections construct.
needs: [work]
without: [dispatch]
steps:
  - parallel:
      threads: 2
      steps:
        - sections: {count: 4}
