version: 1
summary: The frame object that `parallel_begin` passes has no `enter_frame`.
inquire: true
steps: [{parallel: {reduction: true, task_modifier: true}}]
