version: 1
summary: Frames and ancestors of tasks with if(0).
inquire: true
steps:
  - parallel:
      steps:
        - task: {if: false, steps: [{task: {if: false}}, {parallel: {threads: 1}}]}
        - barrier
