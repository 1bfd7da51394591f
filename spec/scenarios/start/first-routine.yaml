version: 1
summary: The tool starts, whichever routine is the program's first.
cold: true
for_each: step
steps:
  - routine: {name: omp_get_max_threads}
  - routine: {name: omp_get_num_threads}
  - routine: {name: omp_get_thread_num}
  - routine: {name: omp_get_num_procs}
  - routine: {name: omp_get_thread_limit}
  - routine: {name: omp_get_level}
  - routine: {name: omp_get_active_level}
  - routine: {name: omp_get_ancestor_thread_num}
  - routine: {name: omp_get_team_size}
  - routine: {name: omp_get_max_active_levels}
  - routine: {name: omp_get_dynamic}
  - routine: {name: omp_in_parallel}
  - routine: {name: omp_in_final}
  - routine: {name: omp_get_cancellation}
  - routine: {name: omp_get_num_teams}
  - routine: {name: omp_get_team_num}
  - routine: {name: omp_get_proc_bind}
  - routine: {name: omp_get_num_places}
  - routine: {name: omp_get_place_num}
  - routine: {name: omp_get_partition_num_places}
  - routine: {name: omp_get_max_task_priority}
  - routine: {name: omp_get_default_device}
  - routine: {name: omp_get_num_devices}
  - routine: {name: omp_get_initial_device}
  - routine: {name: omp_get_wtime}
  - routine: {name: omp_get_wtick}
  - routine: {name: omp_set_num_threads}
  - routine: {name: omp_set_max_active_levels}
  - routine: {name: omp_set_default_device}
  - routine: {name: omp_set_schedule}
