version: 1
summary: Tasks of a cancelled taskgroup are discarded or detect it.
needs: [cancel]
without: [dispatch]
steps:
  - taskgroup:
      steps:
        - task: {if: false, steps: [cancel]}
        - task: {steps: [cancellation_point]}
