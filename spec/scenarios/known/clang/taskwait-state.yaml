version: 1
summary: Its state in `taskwait` and at the end of a `taskgroup` is `ompt_state_work_parallel`.
inquire: true
# A worker that sleeps might leave the task to the thread that should wait for it.
spin: true
steps: [{parallel: {steps: [{masked: {steps: [{task: {steps: [sample]}}, sample, taskwait]}}]}}]
