version: 1
summary: A callback that was set to NULL is not dispatched.
unregister: [parallel_begin, sync_region_wait, mutex_acquired, control_tool]
steps:
  - parallel: {steps: [barrier, critical]}
