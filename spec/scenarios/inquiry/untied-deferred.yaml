version: 1
summary: Frames and ancestors of an untied task that is suspended and resumed.
inquire: true
steps:
  - parallel:
      steps:
        - masked: {filter: 1, steps: [sample]}
        - masked: {steps: [{task: {untied: true, steps: [taskyield]}}, taskwait]}
