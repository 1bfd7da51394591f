version: 1
summary: Tasks that wait when their taskgroup is cancelled are reported as discarded.
needs: [cancel]
steps:
  - parallel:
      steps:
        - masked: {filter: 1, steps: [sample]}
        - masked:
            steps:
              - taskgroup:
                  steps:
                    - task
                    - task: {if: false, steps: [{task: {if: false, steps: [cancel]}}, cancellation_point]}
