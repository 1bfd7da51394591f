version: 1
summary: A callback is dispatched, and no other, when it is the only one registered.
for_each: callback
callbacks: [thread_begin, thread_end, parallel_begin, parallel_end, implicit_task, task_create,
            task_schedule, sync_region, sync_region_wait, work, dispatch, masked, reduction,
            lock_init, lock_destroy, mutex_acquire, mutex_acquired, mutex_released, nest_lock,
            dependences, task_dependence, flush, cancel]
reduction_method: critical
ignore: [locks.test, sync.extra-barrier]
steps:
  - parallel:
      reduction: true
      steps:
        - loop: {schedule: static}
        - loop: {schedule: dynamic, steps: [ordered]}
        - loop: {schedule: dynamic, steps: [doacross]}
        - sections
        - single: {steps: [{task: {depend: [{out: a}]}}, {task: {depend: [{in: a}]}}, taskwait]}
        - masked: {steps: [{taskgroup: {steps: [task, {task: {if: false}}]}}]}
        - critical
        - barrier
        - flush
  - parallel: {threads: 1, steps: [{parallel: {threads: 1}}, {parallel: {if: false}}]}
  - thread: {steps: [{parallel: {threads: 1}}]}
  - lock
  - lock: {test: true}
  - lock: {nest: true, depth: 2}
  - lock: {nest: true, test: true, depth: 2}
  - atomic: {locked: true}
  - taskgroup: {steps: [{task: {steps: [cancel]}}, task]}
