version: 1
summary: A region of one thread in each team of a league.
inquire: true
steps:
  - teams: {steps: [{parallel: {threads: 1}}]}
