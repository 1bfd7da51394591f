version: 1
summary: A task that a cancelled parallel region discards says so.
needs: [cancel]
ignore: [sync.extra-barrier]
steps:
  - parallel:
      steps:
        - masked: {filter: 1, steps: [sample]}
        - masked: {steps: [task]}
        - cancel: {only: 0}
        - sample
        - cancellation_point
