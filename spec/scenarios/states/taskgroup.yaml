version: 1
summary: A thread that waits at the end of a taskgroup is sampled.
inquire: true
steps:
  - parallel:
      steps:
        - masked: {steps: [{taskgroup: {steps: [{task: {steps: [sample]}}, sample]}}]}
