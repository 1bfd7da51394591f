version: 1
summary: Every section is dispatched.
needs: [dispatch]
steps:
  - parallel:
      threads: 2
      steps:
        - sections: {count: 4}
