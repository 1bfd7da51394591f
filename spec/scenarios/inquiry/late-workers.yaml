version: 1
summary: A worker that sleeps through the end of a region reports that end when it is next needed.
inquire: true
steps:
  - parallel: {steps: [task, taskwait, {masked: {steps: [sample]}}]}
  - parallel: {steps: [task, taskwait, {masked: {steps: [sample]}}]}
  - parallel
