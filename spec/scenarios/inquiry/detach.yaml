version: 1
summary: Addresses and frames of detachable tasks.
inquire: true
steps:
  - parallel:
      steps:
        - masked: {steps: [{task: {detach: self}}, {task: {detach: parent, if: false}}, taskwait]}
