version: 1
summary: Cancelled sections still end their work region.
needs: [cancel]
without: [dispatch]
steps:
  - parallel:
      threads: 2
      steps:
        - sections: {steps: [cancel]}
