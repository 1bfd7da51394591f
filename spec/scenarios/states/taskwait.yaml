version: 1
summary: A thread that waits for its child is sampled.
inquire: true
steps:
  - parallel:
      steps:
        - masked: {steps: [{task: {steps: [sample]}}, sample, taskwait]}
