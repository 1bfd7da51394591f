version: 1
summary: Addresses, frames and ancestors in a league.
inquire: true
steps:
  - teams: {steps: [{distribute: {iterations: 4}}, {parallel: {steps: [barrier]}}]}
