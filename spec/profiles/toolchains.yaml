# What compilers and runtimes need in order to run a scenario.
version: 1
compilers:
  clang:
    macro: __clang_major__
    quiet: [-w, -fno-crash-diagnostics]
    # The earliest release for each feature, and the flags it needs.
    # Left out: taskgroup_in_untied_task, on which clang 19 crashes.
    features:
      detach: {since: 11}
      masked_filter: {since: 13}
      tile: {since: 13, flags: [-fopenmp-version=51]}
      unroll: {since: 13, flags: [-fopenmp-version=51]}
      reverse: {since: 19, flags: [-fopenmp-version=60]}
      interchange: {since: 19, flags: [-fopenmp-version=60]}
      inoutset: {since: 15, flags: [-fopenmp-version=51]}
      error: {since: 16, flags: [-fopenmp-version=51]}
      mutexinoutset: {since: 10}
      target: {since: 17, flags: ["-fopenmp-targets={triple}"]}
      hint: {since: 9}
      control_tool: {since: 9}
  gcc:
    macro: __GNUC__
    quiet: [-w]
    # Left out: what gcc compiles to calls that only its own runtime answers.
    features:
      masked_filter: {since: 12}
      mutexinoutset: {since: 9}
      taskgroup_in_untied_task: {since: 5}
runtime:
  # A program may ask for its OpenMP runtime under any of these names.
  names: [libomp.so.5, libomp.so, libiomp5.so, libgomp.so.1]
  search: [libomp.so.5, libomp.so, libiomp5.so]
  # Empty in the runtimes that have them, so an older runtime can do without.
  empty_entry_points: [__kmpc_dispatch_deinit]
  variable_prefixes: [OMP_, KMP_, GOMP_, LIBOMP_, LIBOMPTARGET_]
  environment:
    OMP_DYNAMIC: "false"
    OMP_WAIT_POLICY: passive
    OMP_TARGET_OFFLOAD: default
    KMP_AFFINITY: none
    KMP_WARNINGS: "false"
  # Set if a step has these facts. They change what is reported, so reproducers repeat them.
  step_environment:
    - {when: {kind: [parallel, teams]}, set: {KMP_BLOCKTIME: "0"}}
    - {when: {kind: teams}, set: {KMP_TEAMS_THREAD_LIMIT: "256"}}
    - {when: {schedule: runtime}, set: {OMP_SCHEDULE: "dynamic,3"}}
    - {when: {kind: cancel}, set: {OMP_CANCELLATION: "true"}}
  reduction_variable: KMP_FORCE_REDUCTION
