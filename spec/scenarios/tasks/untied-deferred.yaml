version: 1
summary: Each time that a deferred untied task is suspended and resumed is reported.
needs: [task_create]
steps:
  - parallel:
      steps:
        - masked: {filter: 1, steps: [sample]}
        - masked: {steps: [{task: {untied: true, steps: [taskyield, taskyield]}}, taskwait]}
