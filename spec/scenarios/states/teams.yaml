version: 1
summary: The teams of a league are sampled at its barrier.
inquire: true
steps:
  - teams: {steps: [{distribute: {iterations: 1, steps: [{parallel: {threads: 1, steps: [sample]}}]}}]}
  - sample
