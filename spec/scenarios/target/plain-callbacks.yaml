version: 1
summary: The callbacks of OpenMP 5.0 report the same constructs.
needs: [target]
callbacks: [target, target_data_op, target_submit, target_map, device_initialize, device_finalize, device_load, device_unload]
steps:
  - target
  - target_data
