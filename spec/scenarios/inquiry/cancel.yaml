version: 1
summary: Addresses and frames where a construct is cancelled.
inquire: true
ignore: [sync.extra-barrier, worksharing.chunks, worksharing.section-dispatch]
steps:
  - parallel: {steps: [{loop: {iterations: 2, schedule: static, steps: [{cancel: {only: 0}}, sample, cancellation_point]}}]}
  - parallel: {steps: [{sections: {steps: [{cancel: {only: 0}}, sample, cancellation_point]}}]}
  - taskgroup: {steps: [{task: {steps: [cancel]}}, task]}
  - taskgroup: {steps: [{task: {steps: [{task: {if: false, steps: [cancel]}}, cancellation_point]}}]}
  - parallel: {steps: [{cancel: {only: 0}}, sample, cancellation_point]}
