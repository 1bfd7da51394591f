# The routines that a `routine` step may call. None of them has an event, and each may be the
# first use of OpenMP in a program.
version: 1
routines:
  omp_get_max_threads: {}
  omp_get_num_threads: {}
  omp_get_thread_num: {}
  omp_get_num_procs: {}
  omp_get_thread_limit: {}
  omp_get_level: {}
  omp_get_active_level: {}
  omp_get_ancestor_thread_num: {arguments: [0]}
  omp_get_team_size: {arguments: [0]}
  omp_get_max_active_levels: {}
  omp_get_dynamic: {}
  omp_in_parallel: {}
  omp_in_final: {}
  omp_get_cancellation: {}
  omp_get_num_teams: {}
  omp_get_team_num: {}
  omp_get_proc_bind: {}
  omp_get_num_places: {}
  omp_get_place_num: {}
  omp_get_partition_num_places: {}
  omp_get_max_task_priority: {}
  omp_get_default_device: {}
  omp_get_num_devices: {}
  omp_get_initial_device: {}
  omp_get_wtime: {}
  omp_get_wtick: {}
  omp_set_num_threads: {void: true, arguments: [2]}
  omp_set_max_active_levels: {void: true, arguments: [2]}
  omp_set_default_device: {void: true, arguments: [0]}
  omp_set_schedule: {void: true, arguments: [omp_sched_dynamic, 2]}
