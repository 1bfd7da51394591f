version: 1
summary: Frames and ancestors of tasks that another thread runs, and of their children.
inquire: true
steps:
  - parallel:
      steps:
        - masked:
            steps:
              - task: {steps: [sample, task, taskwait]}
              - sample
              - taskwait
        - barrier
        - masked: {steps: [{task: {final: true, steps: [task]}}]}
