version: 1
summary: The kind is `ompt_mutex_lock` or `ompt_mutex_nest_lock`, so a test that fails looks like
  a wait without end.
steps: [{lock: {test: true}}]
