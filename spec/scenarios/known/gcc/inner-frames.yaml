version: 1
summary: gcc's entry points call the runtime's own, which set the frame. Combined constructs do the
  same with `exit_frame`.
inquire: true
steps: [taskwait]
