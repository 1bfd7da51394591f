version: 1
summary: Every ancestor level where regions of one thread nest.
inquire: true
steps:
  - parallel:
      steps:
        - parallel:
            threads: 1
            steps:
              - parallel: {threads: 1, steps: [{parallel: {if: false}}]}
              - parallel: {if: false, steps: [{parallel: {threads: 1}}]}
        - barrier
