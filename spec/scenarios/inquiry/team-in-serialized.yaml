version: 1
summary: Every ancestor level of a team inside regions of one thread.
inquire: true
steps:
  - parallel:
      threads: 1
      steps:
        - parallel: {threads: 1, steps: [{parallel: {steps: [barrier]}}]}
        - masked
