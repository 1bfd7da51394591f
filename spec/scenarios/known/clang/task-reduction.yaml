version: 1
summary: The copies are combined at the end of the taskgroup without `reduction`.
needs: [reduction]
steps:
  - parallel:
      steps:
        - masked:
            steps:
              - taskgroup:
                  reduction: true
                  steps: [{task: {in_reduction: true}}, sample, {task: {in_reduction: true, if: false}}]
