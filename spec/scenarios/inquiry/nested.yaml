version: 1
summary: Every ancestor level of nested teams.
inquire: true
steps:
  - parallel:
      steps:
        - parallel: {steps: [barrier]}
        - barrier
