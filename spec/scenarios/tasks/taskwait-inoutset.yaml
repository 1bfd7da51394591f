version: 1
summary: A taskwait announces a dependence of type inoutset.
steps:
  - parallel: {steps: [{masked: {steps: [{task: {depend: [{out: a}]}}, {taskwait: {depend: [{inoutset: a}]}}]}}]}
