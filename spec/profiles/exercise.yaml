# What the stand-in runtime of `exercise` may do. Sections are those of OpenMP 6.0.
version: 1

# A liberty is a choice that the specification leaves to the runtime. Each play takes it by `chance`.
# It is taken `by` a change to the trace (exercise/liberties.py), by the runtime's C, or by the
# answers to ompt_set_callback. A play that measures memory takes only those marked `steady`.
# A finding that needs one with a `caveat` is only a warning, and says why.
liberties:
  late-workers:
    {by: trace, chance: 0.5, section: "36.14",
     says: "a worker may report the end of its barrier and implicit task after parallel_end"}
  late-release:
    {by: trace, chance: 0.2, section: "28.4",
     says: "mutex_released follows the release, so the next holder's mutex_acquired may come first"}
  null-region-in-wait:
    {by: trace, chance: 0.25, section: "34.7.5", since: "6.0", steady: true,
     says: "parallel_data may be NULL in the wait of the barrier that closes a region"}
  merged-tasks:
    {by: trace, chance: 0.3, section: "14.14",
     says: "a merged task is created but never scheduled"}
  merged-target-tasks:
    {by: trace, chance: 0.3, section: "35.8",
     says: "target_task_data is NULL if the target task is merged"}
  silent-discards:
    {by: trace, chance: 0.5, section: "18.2",
     says: "a discarded task is reported by cancel, and no thread switches to it"}
  implementation-barriers:
    {by: trace, chance: 0.2, section: "17.3.2", steady: true,
     says: "a runtime may add barriers of its own"}
  short-lived-workers:
    {by: trace, chance: 0.15, section: "34.1.4",
     says: "a worker may end after any region, and a new one take its place"}
  other-threads:
    {by: trace, chance: 0.15, section: "33.39",
     says: "a thread of type other or unknown runs no task"}
  standard-commands:
    {by: trace, chance: 0.5, section: "34.8",
     says: "a program may send the commands start, pause, flush and end at any time"}
  reused-addresses:
    {by: runtime, chance: 0.4, section: "33.8",
     says: "a new ompt_data_t may have the address of one that has ended"}
  null-return-addresses:
    {by: runtime, chance: 0.3, section: "34", steady: true, says: "codeptr_ra may be NULL"}
  unavailable-information:
    {by: runtime, chance: 0.15, section: "36.15",
     says: "the inquiries about the current task and region may answer 1 and set nothing"}
  no-initial-region:
    {by: runtime, chance: 0.3, section: "36.15",
     says: "ompt_get_task_info gives NULL as the region of an initial task"}
  scattered-ids:
    {by: runtime, chance: 0.3, section: "36.19", says: "unique ids need not be small or increase"}
  no-places:
    {by: runtime, chance: 0.3, section: "36.10",
     says: "a thread need not be bound to a place, and its processor may be unknown"}
  untraced-device:
    {by: runtime, chance: 0.4, section: "35.1",
     says: "lookup is NULL for a device that does not support tracing"}
  unknown-device-code:
    {by: runtime, chance: 0.4, section: "35.3",
     says: "device code need not have a file or an address"}
  finalized-at-exit:
    {by: runtime, chance: 0.2, section: "34.1.2",
     says: "the runtime may shut down after the tool's exit handlers and static destructors have run"}
  early-start:
    {by: runtime, chance: 0.02, section: "32.2.2", caveat: "as LLVM's does for a program that offloads",
     says: "the runtime may start a linked or preloaded tool before the tool's constructors have run"}
  samples-in-program:
    {by: runtime, chance: 0.6, section: "33.31",
     says: "a timer's signal may come while a thread works, waits or is idle"}
  samples-in-runtime:
    {by: runtime, chance: 0.4, section: "33.15",
     says: "a timer's signal may come in the runtime, where a task's data and frames may be unset"}
  samples-in-callbacks:
    {by: runtime, chance: 0.15, section: "34", says: "a timer's signal may interrupt a callback"}
  samples-outside-threads:
    {by: runtime, chance: 0.15, section: "36",
     says: "a timer's signal may come before thread_begin or after thread_end, when no entry point may be called"}
  refused-callbacks:
    {by: answers, chance: 0.12, section: "32.2.4", answer: ompt_set_never,
     says: "an optional callback may be refused with ompt_set_never"}
  skipped-pairs:
    {by: answers, chance: 0.1, section: "33.28", answer: ompt_set_sometimes_paired,
     caveat: &unseen "though no released runtime does so",
     says: "after ompt_set_sometimes_paired, a begin and its end may both be left out"}
  skipped-events:
    {by: answers, chance: 0.1, section: "33.28", answer: ompt_set_sometimes, caveat: *unseen,
     says: "after ompt_set_sometimes, any event may be left out"}

# The deviations of ../deviations.yaml that are played. A scenario that has one of the `steps` gets
# one more play by `chance`. An edit selects events `at` some fields, `after` an event of their
# thread, or `within` a circumstance of trace/state. It makes them `lost`, or has the tool `shown`
# other arguments. A deviation without edits is a function in exercise/deviations.py.
deviations:
  clang/implicit-task-end: {chance: 0.08}
  clang/lone-barrier:
    chance: 0.2
    steps: [parallel]
    edits:
      - {at: {kind: [ompt_sync_region_barrier_implicit_parallel, ompt_sync_region_barrier_implicit], closes: true},
         within: alone, lost: true}
  clang/one-team: {chance: 0.7, steps: [teams]}
  clang/one-team-stale-data: {chance: 0.5, steps: [teams]}
  clang/league-extra-region: {chance: 0.5, steps: [teams]}
  clang/untied-switch: {chance: 0.6, steps: [task]}
  clang/cancelled-loop-end:
    chance: 0.7
    steps: [cancel]
    edits:
      - {at: {event: work, endpoint: ompt_scope_end, work_type: [ompt_work_loop, ompt_work_loop_dynamic, ompt_work_loop_guided]},
         after: {event: cancel, flags: {has: [ompt_cancel_loop]}}, lost: true}
  clang/test-lock:
    chance: 0.4
    steps: [lock]
    edits:
      - {at: {kind: ompt_mutex_test_lock}, shown: {kind: ompt_mutex_lock}}
      - {at: {kind: ompt_mutex_test_nest_lock}, shown: {kind: ompt_mutex_nest_lock}}
  clang/target-task: {chance: 0.4, steps: [target, target_data]}
  clang/device-lookup:
    chance: 0.4
    steps: [target, target_data, target_memory]
    edits: [{at: {event: device_initialize}, shown: {lookup: 1}}]
  gcc/single-end:
    chance: 0.5
    steps: [single]
    edits: [{at: {work_type: ompt_work_single_executor, endpoint: ompt_scope_end}, lost: true}]
  gcc/sections-as-loop:
    chance: 0.3
    steps: [sections]
    edits:
      - {at: {work_type: ompt_work_sections}, shown: {work_type: ompt_work_loop}}
      - {at: {kind: ompt_dispatch_section}, lost: true}
  gcc/barrier-kind:
    chance: 0.15
    steps: [barrier, loop, sections, single]
    edits:
      - {at: {kind: [ompt_sync_region_barrier_explicit, ompt_sync_region_barrier_implicit_workshare]},
         shown: {kind: ompt_sync_region_barrier_implementation}}

# Why an event may be as it is. A finding cites the first that selects the failing event.
# One with `only_in` is for a failure that just those versions show.
allowances:
  - {at: {event: implicit_task, flags: {has: [ompt_task_initial, ompt_task_implicit]}}, only_in: ["6.0"],
     section: "14.13", says: "an initial task also has the flag ompt_task_implicit"}
  - {at: {event: task_schedule, next_task_data: null}, section: "34.5.2",
     says: "next_task_data is NULL for a fulfilment and at the end of a taskwait with dependences"}
  - {at: {is_late: true}, section: "36.14",
     says: "a worker may still be in the closing barrier after parallel_end"}
  - {at: {event: implicit_task, endpoint: ompt_scope_end}, section: "34.5.3",
     says: "at the end of an implicit task, parallel_data is NULL and actual_parallelism is 0"}
  - {at: {event: sync_region, endpoint: ompt_scope_end, parallel_data: null}, section: "34.7.4",
     says: "parallel_data is NULL at the end of the barrier that closes a region"}
  - {at: {event: sync_region_wait, parallel_data: null}, section: "34.7.5",
     says: "parallel_data may be NULL in the wait of the barrier that closes a region"}
  - {at: {event: implicit_task, flags: {has: [ompt_task_initial]}}, section: "14.13",
     says: "the program's initial task has no parallel_begin, and its index is 1"}
  - {at: {event: thread_begin, thread_type: ompt_thread_initial}, section: "14.13",
     says: "each native thread that meets OpenMP by itself is an initial thread"}
  - {at: {event: dependences}, section: "34.7.1",
     says: "dependences names a new task, a taskwait's task, or the task that runs a doacross loop"}
  - {at: {endpoint: ompt_scope_beginend}, section: "33.27",
     says: "a device operation may report its begin and end as one event"}
  - {at: {is_discard: true}, section: "18.2",
     says: "a discarded task may be reported as cancelled, although it never began"}
  - {at: {has_moved: true}, section: "14.14", says: "an untied task may resume on any thread"}
  - {at: {event: task_schedule}, section: "33.38", says: "a task may stop for any of these reasons"}
  - {at: {event: cancel}, section: "34.6", says: "cancel reports activations, detections and discarded tasks"}
  - {at: {event: [mutex_acquire, mutex_acquired, mutex_released, nest_lock]}, section: "28",
     says: "a test of a lock may fail, and locks may be held in any order"}

# What a fault at the address of an ended object means.
lifetimes:
  thread: {section: "34.1.4", says: "a thread's data ends with the thread"}
  region: {section: "36.14", says: "a region's data may be freed as soon as the region ends"}
  task: {section: "33.8", says: "a task's data belongs to the task, and ends with it"}
  device region: {section: "33.8", says: "a device region's data ends with the region"}
  operation: {section: "35.7", says: "host_op_id points to a value of one operation"}
  argument: {section: "34.7.1", says: "what an argument points to is the caller's, and ends with the callback"}

# A thread that dispatches one of these has learnt nothing from other threads since its last event.
# ThreadSanitizer may therefore see it as concurrent with theirs.
independent:
  - {event: [work, masked, sync_region, sync_region_wait, reduction, target, target_emi], endpoint: ompt_scope_begin}
  - {event: [work, masked], endpoint: ompt_scope_end}
  - {event: [parallel_begin, task_create, mutex_acquire, mutex_released, control_tool, error]}

# The state of a thread in each kind of wait.
wait_states:
  ompt_sync_region_barrier_implicit: ompt_state_wait_barrier_implicit
  ompt_sync_region_barrier_explicit: ompt_state_wait_barrier_explicit
  ompt_sync_region_barrier_implementation: ompt_state_wait_barrier_implementation
  ompt_sync_region_barrier_implicit_workshare: ompt_state_wait_barrier_implicit_workshare
  ompt_sync_region_barrier_implicit_parallel: ompt_state_wait_barrier_implicit_parallel
  ompt_sync_region_barrier_teams: ompt_state_wait_barrier_teams
  ompt_sync_region_taskwait: ompt_state_wait_taskwait
  ompt_sync_region_taskgroup: ompt_state_wait_taskgroup
  ompt_mutex_lock: ompt_state_wait_lock
  ompt_mutex_nest_lock: ompt_state_wait_lock
  ompt_mutex_critical: ompt_state_wait_critical
  ompt_mutex_atomic: ompt_state_wait_atomic
  ompt_mutex_ordered: ompt_state_wait_ordered

# The C of arguments that are not plain numbers or ids, by parameter or by `callback.parameter`.
# WORD is the script's number for it, and EXTRA the numbers after the last parameter's.
arguments:
  codeptr_ra: return_address(WORD)
  encountering_task_frame: "&me->task->storage->frame"
  impl: "1"
  instance: instance(WORD, EXTRA)
  deps: dependences(WORD, EXTRA)
  message: '"stand-in warning"'
  length: sizeof "stand-in warning" - 1
  type: '"ompt-lint;stand-in device"'
  documentation: '""'
  device: "&device"
  lookup: "WORD ? find_nothing : TAKES(untraced_device) ? NULL : device_lookup"
  filename: UNLESS_UNKNOWN("/proc/self/exe", NULL)
  offset_in_file: UNLESS_UNKNOWN(0, -1)
  vma_in_file: (void *)ompt_addr_none
  device_load.bytes: "64"
  device_load.host_addr: UNLESS_UNKNOWN((void *)host_memory, (void *)ompt_addr_none)
  device_load.device_addr: UNLESS_UNKNOWN((void *)device_memory, (void *)ompt_addr_none)
  src_addr: memory_of(WORD)
  dest_addr: memory_of(WORD)
  host_addr: ONE(void *, host_memory)
  device_addr: ONE(void *, device_memory)
  target_map.bytes: ONE(size_t, 4)
  target_map_emi.bytes: ONE(size_t, 4)
  mapping_flags: ONE(unsigned, ompt_target_map_flag_to)

# A replay sets none of these variables, and its user's own values serve.
ambient_variables: [PATH, HOME, USER, LOGNAME, TMPDIR, LD_LIBRARY_PATH]
# No report or replay holds the value of a variable that fits one of these regular expressions.
secrets:
  names: '(?i)token|secret|passw|passphrase|credential|auth(?!or)|cookie|private|licen[cs]e|key(?!board|map)|(^|_)(pass|pat|dsn)(_|$)|_pwd$'
  values: '://[^/\s]*@|-----BEGIN|^(?=.*\d)(?=.*[A-Za-z])[A-Za-z0-9][\w+=/-]{19,}(\.[\w=-]{10,})*$'

# Lookups of names with these prefixes are a vendor's affair.
vendor_prefixes: [ompx_, ompt_oneapi_, kmp_]

# The routines that tools call, by what they return. A is the first argument.
routines:
  double:
    omp_get_wtime: seconds()
    omp_get_wtick: "1e-9"
  long:
    omp_get_thread_num: "is_in_team(me->task) ? me->task->thread_num : 0"
    omp_get_num_threads: team_size(me->task)
    omp_get_team_size: team_size(task_at((int)A))
    omp_get_ancestor_thread_num: "is_in_team(task_at((int)A)) ? task_at((int)A)->thread_num : 0"
    omp_get_max_threads: "64"
    omp_get_thread_limit: "1024"
    omp_get_num_procs: ompt_get_num_procs()
    omp_get_level: levels(1)
    omp_get_active_level: levels(2)
    omp_get_max_active_levels: "8"
    omp_in_parallel: levels(2) > 0
    omp_in_final: me->task && me->task->flags & ompt_task_final
    omp_get_dynamic: "0"
    omp_get_nested: "1"
    omp_get_cancellation: "1"
    omp_get_proc_bind: "!TAKES(no_places)"
    omp_get_num_places: ompt_get_num_places()
    omp_get_place_num: ompt_get_place_num()
    omp_get_num_teams: "1"
    omp_get_team_num: "0"
    omp_get_num_devices: "1"
    omp_get_default_device: "0"
    omp_get_initial_device: "1"
    omp_get_device_num: "1"
    omp_is_initial_device: "1"
    omp_get_max_task_priority: "0"
    omp_set_num_threads: "0"
    omp_control_tool: "-1"
    omp_alloc: (long)malloc(A)
    omp_free: (free((void *)A), 0)
    omp_init_lock: "*(int *)A = 0"
    omp_destroy_lock: "0"
    omp_set_lock: set_lock((int *)A)
    omp_test_lock: test_lock((int *)A)
    omp_unset_lock: unset_lock((int *)A)
    omp_init_nest_lock: "0"
    omp_destroy_nest_lock: "0"
    omp_set_nest_lock: (learn_what_others_did(), 0)
    omp_test_nest_lock: (learn_what_others_did(), 1)
    omp_unset_nest_lock: (tell_others(), 0)
    # What compilers make of directives.
    __kmpc_critical: (learn_what_others_did(), 0)
    __kmpc_critical_with_hint: (learn_what_others_did(), 0)
    __kmpc_flush: "0"
    __kmpc_fork_call: leave_play()
    __kmpc_barrier: leave_play()
    GOMP_critical_start: (learn_what_others_did(), 0)
    GOMP_critical_name_start: (learn_what_others_did(), 0)
    GOMP_parallel: leave_play()
    GOMP_barrier: leave_play()
# These come with one of the above, and need no finding of their own.
companion_routines:
  __kmpc_global_thread_num: "0"
  __kmpc_end_critical: (tell_others(), 0)
  GOMP_critical_end: (tell_others(), 0)
  GOMP_critical_name_end: (tell_others(), 0)

# Played more often than the conformance suite's: they are large, or show what it rarely does.
extra_scenarios:
  wide: [{parallel: {threads: 32, steps: [task, barrier]}}]
  many-tasks: [{parallel: {threads: 3, steps: [{taskloop: {iterations: 300, num_tasks: 300}}]}}]
  deep-regions:
    - parallel: {threads: 2, steps: [{parallel: {threads: 2, steps: [{parallel: {threads: 1, steps: [
        {parallel: {threads: 1, steps: [{parallel: {threads: 1, steps: [{parallel: {threads: 1, steps: [
        {parallel: {threads: 1, steps: [{parallel: {threads: 1, steps: [{parallel: {threads: 1, steps: [
        {parallel: {threads: 1}}]}}]}}]}}]}}]}}]}}]}}]}}]}
  deep-tasks:
    - parallel: {steps: [{task: {steps: [{task: {steps: [{task: {steps: [{task: {steps: [{task: {steps: [
        {task: {steps: [{task: {steps: [{task: {steps: [{task: {steps: [task]}}]}}]}}]}}]}}]}}]}}]}}]}}]}
  failed-tests: [{lock: {steps: [{task: {if: false, steps: [failed_test, failed_test, lock, failed_test]}}]}}]
  cancelled-tasks:
    - parallel: {steps: [{taskgroup: {steps: [task, {task: {steps: [cancel]}}, {task: {steps: [cancellation_point]}}, task]}}]}
  commands: [control_tool, parallel, control_tool, {parallel: {steps: [task]}}, control_tool, lock]
  moving-tasks:
    - parallel: {threads: 4, steps: [{task: {untied: true, steps: [taskyield, taskyield, taskyield]}},
        {task: {untied: true, steps: [taskyield, {taskgroup: {steps: [taskyield, taskyield]}}]}}, barrier]}
  small-leagues: [{teams: {teams: 1}}, {teams: {teams: 1, steps: [parallel]}}]
  mergeable-tasks: [{parallel: {steps: [{task: {if: false, mergeable: true}}, task, taskwait]}}]
