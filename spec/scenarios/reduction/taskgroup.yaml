version: 1
summary: Tasks on two threads take part in the reduction of a taskgroup.
needs: [reduction]
steps:
  - parallel:
      steps:
        - masked:
            steps:
              - taskgroup:
                  reduction: true
                  steps: [{task: {in_reduction: true}}, sample, {task: {in_reduction: true, if: false}}]
