version: 1
summary: Threads that spin in a barrier and between regions, with and without tasks.
inquire: true
spin: true
steps:
  - parallel: {steps: [{masked: {steps: [sample]}}, barrier]}
  - sample
  - parallel: {steps: [{masked: {steps: [task, taskwait, sample]}}]}
  - sample
