version: 1
summary: '`parallel_begin` has `ompt_parallel_invoker_program`, though the primary thread calls it from inside `GOMP_parallel`.'
inquire: true
steps: [parallel]
