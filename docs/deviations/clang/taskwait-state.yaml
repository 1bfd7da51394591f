version: 1
summary: Its state in `taskwait` and at the end of a `taskgroup` is `ompt_state_work_parallel`.
inquire: true
steps: [{parallel: {steps: [{masked: {steps: [{task: {steps: [sample]}}, sample, taskwait]}}]}}]
