version: 1
summary: With `if(.false.)` the runtime calls it, and `parallel_begin` has `ompt_parallel_invoker_program`.
inquire: true
steps: [{parallel: {if: false}}]
