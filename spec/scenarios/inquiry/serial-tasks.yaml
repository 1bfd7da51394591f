version: 1
summary: Frames and ancestors of tasks that run at once.
inquire: true
steps:
  - task: {steps: [task, taskwait, {parallel: {steps: [barrier]}}]}
  - taskgroup: {steps: [task]}
  - taskwait
  - taskyield
  - parallel: {threads: 1, steps: [task]}
