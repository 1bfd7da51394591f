# What compilers and runtimes need in order to run a scenario.
version: 1
languages:
  c:
    {name: C, suffix: .c, search: &c [clang, clang-NN, gcc, cc], probe: [-x, c],
     families: [clang, gcc], lacks: [workshare]}
  c++:
    {name: C++, suffix: .cpp, search: *c, probe: [-x, c++], families: [clang, gcc],
     lacks: [workshare], libraries: [-lstdc++]}
  fortran:
    name: Fortran
    suffix: .f90
    search: [flang, flang-new, flang-NN, flang-new-NN, gfortran]
    probe: [-cpp, -x, f95-cpp-input]
    families: [flang, gfortran]
    # Cancellation jumps past the marks, since Fortran has no cleanups. The rest is C's alone.
    lacks: [cancel, cancellation_point, unsigned_index, thread, target_memory, control_tool]
# A feature is a kind of step, or a name that a construct gives to some of its options.
# docs/toolchains.md describes the keys.
compiler_defaults:
  {languages: [c, c++], openmp: [-fopenmp], quiet: [], flags: [], lacks: [], features: {},
   runtime: [], links: [], lines: [-g1], modules: [-J]}
compilers:
  clang:
    macro: __clang_major__
    quiet: [-w, -fno-crash-diagnostics]
    lacks: [taskgroup_in_untied_task] # clang 19 crashes on it.
    features:
      detach: {since: 11}
      task_modifier: {since: 11}
      masked_filter: {since: 13}
      tile: {since: 13, flags: [-fopenmp-version=51]}
      unroll: {since: 13, flags: [-fopenmp-version=51]}
      reverse: {since: 19, flags: [-fopenmp-version=60]}
      interchange: {since: 19, flags: [-fopenmp-version=60]}
      inoutset: {since: 15, flags: [-fopenmp-version=51]}
      all_memory: {since: 15, flags: [-fopenmp-version=51]}
      error: {since: 16, flags: [-fopenmp-version=51]}
      scope: {since: 20, flags: [-fopenmp-version=51]}
      mutexinoutset: {since: 10}
      memset: {since: 18}
      target: {since: 17, flags: ["-fopenmp-targets={triple}"]}
    device: ["--offload-arch={target}"]
  gcc:
    macro: __GNUC__
    # Its programs then need libgomp's symbol versions, which a runtime may lack.
    links: ["-Wl,--no-as-needed", -lgomp]
    quiet: [-w]
    # It compiles most of these to calls that only its own runtime answers.
    lacks: &gnu_only
      [detach, tile, unroll, reverse, interchange, inoutset, all_memory, error, target, hint,
       control_tool]
    features: &gnu_features
      masked_filter: {since: 12}
      scope: {since: 12}
      mutexinoutset: {since: 9}
      task_modifier: {since: 9}
  flang:
    languages: [fortran]
    macro: __flang_major__
    lacks: [tile, unroll, reverse, interchange, inoutset, all_memory, error, target]
    # Release 19 lacks these. A later one is tried, and may say that it lacks them too.
    features:
      {scope: &later {since: 20}, detach: *later, depend: *later, taskloop: *later, doacross: *later,
       untied: *later, mergeable: *later, task_reduction: *later, teams: *later,
       copyprivate: *later, final: *later, task_modifier: *later,
       # It crashes on the first, and copies the second's firstprivate variables too late.
       serial_task: *later, outliving_task: *later}
  gfortran:
    languages: [fortran]
    macro: __GNUC__
    quiet: [-w]
    flags: [-ffree-line-length-none]
    lacks: *gnu_only
    features: *gnu_features
  icx:
    like: clang
    banner: 'Intel\(R\) oneAPI DPC\+\+/C\+\+ Compiler (\d+\.\d+)'
    openmp: [-qopenmp]
    runtime: [libiomp5.so]
    # Its cancellation runs no cleanups, and so jumps past the marks.
    lacks: [taskwait_inoutset, cancel, cancellation_point]
    # It cannot offload to the host, so it needs --offload-target.
    features: &only_devices {target: {flags: null}}
    device: ["-fopenmp-targets={target}"]
  ifx:
    languages: [fortran]
    banner: 'ifx \(I\w+\) (\d+\.\d+)'
    c_compiler: icx
    openmp: [-qopenmp]
    quiet: [-w]
    modules: [-module]
    lines: [-g]
    runtime: [libiomp5.so]
    lacks: [reverse, interchange, detach, target]
  amdclang: {like: clang, banner: 'AMD clang version (\d+\.\d+)'}
  cray:
    like: clang
    banner: 'Cray clang version (\d+\.\d+)'
    runtime: [libcraymp.so]
    features: *only_devices
    # The loaded craype-accel module names the device.
    device: []
  nvc:
    banner: '\bnvc(?:\+\+)? (\d+\.\d+)'
    openmp: [-mp=ompt]
    quiet: [-w]
    lines: [-gopt]
    runtime: [libnvomp.so]
    lacks: [tile, unroll, reverse, interchange, inoutset, all_memory, error, scope, masked_filter]
    features: *only_devices
    device: [-mp=gpu, "-gpu={target}"]
# How variables reach a program behind a launcher. The first whose name fits counts. A launcher need
# not forward its environment, and an emulator cannot start this machine's `env`.
launchers:
  - {named: "qemu-*", passes: LD_, as: [-E, "{}"]}
  - {named: "*", passes: "", through: [env], as: ["{}"]}
# LLVM's offloading library reaches the runtime by opening it under this name.
offload: {library: libomptarget.so, opens: libomp.so}

runtime:
  # A program may ask for its OpenMP runtime under any of these names.
  names: [libomp.so.5, libomp.so, libiomp5.so, libgomp.so.1]
  search: [libomp.so.5, libomp.so, libiomp5.so]
  # Empty in the runtimes that have them, so an older runtime can do without.
  empty_entry_points: [__kmpc_dispatch_deinit]
  # A runtime that has one of these symbols runs several of its threads on one of the system's.
  thread_libraries: {ABT_thread_create: "Argobots, as BOLT is", mpc_thread_create: MPC, qthread_fork: Qthreads}
  # Its other warnings are about the program, such as a team that is smaller than was asked for.
  warning_message: 'OMP: Warning #\d+: OMPT.*'
  fatal_message: "OMP: Error #"
  variable_prefixes: [OMP_, KMP_, GOMP_, LIBOMP_, LIBOMPTARGET_]
  environment:
    OMP_DYNAMIC: "false"
    OMP_WAIT_POLICY: passive
    OMP_TARGET_OFFLOAD: default
  # Set if a step has these facts. They change what is reported, so reproducers repeat them.
  step_environment:
    - {when: {kind: [parallel, teams]}, set: {KMP_BLOCKTIME: "0"}}
    # Without these, the machine's cores would limit the teams and their threads.
    - {when: {kind: teams}, set: {KMP_TEAMS_THREAD_LIMIT: "256", OMP_NUM_THREADS: "32"}}
    - {when: {schedule: runtime}, set: {OMP_SCHEDULE: "dynamic,3"}}
    - {when: {kind: cancel}, set: {OMP_CANCELLATION: "true"}}
    - {when: {about: places}, set: {OMP_PLACES: threads, OMP_PROC_BIND: spread}}
  spinning: {OMP_WAIT_POLICY: active, KMP_BLOCKTIME: infinite}
  setting_variables:
    reduction_method: KMP_FORCE_REDUCTION
    reduction_barrier: KMP_REDUCTION_BARRIER_PATTERN
    thread_limit: OMP_THREAD_LIMIT
    default_threads: OMP_NUM_THREADS
    runtime_schedule: OMP_SCHEDULE
    slowest: OMPT_LINT_SLOWEST
    slow_callback: OMPT_LINT_SLOW_CALLBACK
