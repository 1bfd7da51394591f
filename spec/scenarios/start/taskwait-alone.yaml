version: 1
summary: A taskwait with dependences has its events, when their callback is the only one registered.
for_each: callback
callbacks: [task_create, task_schedule, dependences]
steps:
  - parallel: {steps: [{masked: {steps: [{task: {depend: [{out: a}]}}, {taskwait: {depend: [{in: a}]}}]}}]}
