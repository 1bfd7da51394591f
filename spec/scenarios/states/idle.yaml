version: 1
summary: What a worker does once its region is over, with and without tasks in it.
inquire: true
steps:
  - parallel: {steps: [{masked: {steps: [task, task, sample]}}]}
  - sample
  - parallel
  - sample
  - teams
  - sample
