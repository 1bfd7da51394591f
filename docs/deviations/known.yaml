# Written by benchmarks/deviations.py.
version: 4
causes:
- deviation: clang/nested-reduction
  reason: A reduction in a task spoils the enclosing reduction
- deviation: clang/nest-lock-owner
  reason: A nestable lock belongs to the thread, not the task
- deviation: clang/distribute-overflow
  reason: A chunked `distribute` near INT_MAX runs past its end
- deviation: clang/static-overflow
  reason: A chunked static loop near INT_MAX runs past its end
- deviation: clang/simd-static-repeats
  reason: '`schedule(simd: static, N)` runs iterations several times'
- deviation: clang/loop-after-cancel
  reason: The dynamic loop after a cancelled one loses iterations
- deviation: clang/race-lost-task
  reason: A task with a `mutexinoutset` dependence never runs
- deviation: clang/taskwait-depend-abort
  reason: '`taskwait depend` in a task aborts under a tool'
- deviation: clang/teams-serialized-abort
  reason: A team nested in a serialized region of a league aborts
- deviation: clang/hard-pause
  reason: The construct after a hard pause aborts
- deviation: clang/log-abort
  reason: A log of the tool search makes the program abort as it ends
- deviation: clang/error-crash
  reason: The `error` directive crashes
- deviation: clang/cancel-by-one-thread
  reason: '`cancel parallel` by one thread hangs'
- deviation: clang/race-mutexinoutset
  reason: '`mutexinoutset` tasks of an undeferred taskloop hang'
- deviation: clang/static-chunks
  reason: A static schedule dispatches only each thread's first chunk
- deviation: clang/distribute-chunks
  reason: '`distribute` dispatches only each team''s first chunk'
- deviation: clang/static-one-thread
  reason: A static loop of one thread dispatches nothing
- deviation: clang/guided-as-dynamic
  reason: A short guided loop is reported as dynamic
- deviation: clang/sections-dispatch
  reason: '`sections` dispatches once for each thread, not each section'
- deviation: clang/taskloop-chunks
  reason: A taskloop's chunk is lost if its task starts at once
- deviation: clang/zero-trip-loop
  reason: A loop without iterations has no `work` events
- deviation: clang/zero-trip-unsigned-taskloop
  reason: An empty taskloop with an unsigned index counts 2^32 iterations
- deviation: clang/cancelled-loop-end
  reason: A cancelled dynamic loop never ends
- deviation: clang/atomic-reduction
  reason: A reduction by atomics has no events
- deviation: clang/task-in-serialized-region
  reason: '`single` and `masked` name the wrong task under a serialized task'
- deviation: clang/doacross-one-thread
  reason: A doacross loop of one thread has no `dependences`
- deviation: clang/cancel-barrier-kind
  reason: Leaving a cancelled region adds a barrier of the wrong kind
- deviation: clang/cancel-at-barrier
  reason: Cancellation that a barrier detects is not reported
- deviation: clang/league-serialized-region
  reason: A serialized region deep in a league is not reported
- deviation: clang/league-task-binding
  reason: After a task in a league, the closing barrier names another task
- deviation: clang/race-region-after-league
  reason: A league's initial task ends as an implicit task
- deviation: clang/race-shrinking-team
  reason: A worker that is slow to leave its last region loses its end events
- deviation: clang/race-parallel-end
  reason: '`parallel_end` names another thread''s region'
- deviation: clang/untied-switch
  reason: An untied task is switched to from itself
- deviation: clang/race-untied-discarded
  reason: An untied task is discarded after it has begun
- deviation: clang/undeferred-dependences
  reason: An undeferred task's dependences go to a taskwait
- deviation: clang/taskwait-inoutset
  reason: '`taskwait depend(inoutset)` has no valid dependence type'
- deviation: clang/all-memory-type
  reason: A dependence on `omp_all_memory` has no valid type
- deviation: clang/untied-taskloop
  reason: The tasks of an untied taskloop lack `ompt_task_untied`
- deviation: clang/mergeable
  reason: A mergeable task lacks `ompt_task_mergeable`
- deviation: clang/target-task
  reason: A device construct creates no target task
- deviation: clang/target-needs-device-callbacks
  reason: Device events need `device_initialize` to be registered
- deviation: clang/target-helper-masked
  reason: '`target nowait` begins a masked region that never ends'
- deviation: clang/target-helper-threads
  reason: The runtime's helper threads never begin
- deviation: clang/race-helper-end
  reason: The runtime's first helper thread does not end
- deviation: clang/implicit-task-end
  reason: An implicit task's end keeps the arguments of its begin
- deviation: clang/lone-barrier
  reason: A team of one thread has no closing barrier
- deviation: clang/no-team-flag
  reason: A parallel region lacks `ompt_parallel_team`
- deviation: clang/atomic
  reason: '`atomic` has no mutex events'
- deviation: clang/test-lock
  reason: '`omp_test_lock` is reported as `omp_set_lock`'
- deviation: clang/one-team
  reason: A league of one team gives its task another region
- deviation: clang/one-team-stale-data
  reason: A league of one team starts with an earlier task's data
- deviation: clang/league-hidden-task
  reason: In a league, events name a task and a region that never began
- deviation: clang/copyprivate-barrier
  reason: '`single copyprivate` ends with a barrier of the wrong kind'
- deviation: clang/task-reduction
  reason: A task reduction has no events
- deviation: clang/hierarchical-reduction
  reason: A reduction in the hierarchical barrier has no events
- deviation: clang/control-tool-first
  reason: '`omp_control_tool` as the first call finds no tool'
- deviation: clang/first-routine
  reason: Some routines return before the tool has started
- deviation: clang/first-flush
  reason: '`flush` as the first construct has no event'
- deviation: clang/device-count
  reason: '`ompt_get_num_devices` always answers 1'
- deviation: clang/preview-version
  reason: '`ompt_start_tool` is told of an OpenMP version from before OMPT'
- deviation: clang/both-forms
  reason: Both forms of a device callback are promised
- deviation: clang/mandatory-callbacks
  reason: A callback that every runtime must have is refused
- deviation: clang/get-callback
  reason: '`ompt_get_callback` finds nothing in the initializer'
- deviation: clang/partition-overrun
  reason: '`ompt_get_partition_place_nums` writes past a small array'
- deviation: clang/foreign-thread
  reason: A thread outside OpenMP is said to work
- deviation: clang/taskloop-address
  reason: A taskloop's return address lies in the runtime
- deviation: clang/cancel-barrier-address
  reason: A cancellable barrier's return address lies in the runtime
- deviation: clang/task-modifier-address
  reason: A `task` reduction begins a taskgroup whose return address lies in the runtime
- deviation: clang/taskgroup-enter-frame
  reason: A task that waits at the end of a taskgroup has no `enter_frame`
- deviation: clang/taskloop-frames
  reason: A taskloop leaves its frames deep in the runtime, or unset
- deviation: clang/stale-enter-frame
  reason: '`enter_frame` stays set after a task with dependences'
- deviation: clang/serialized-enter-frame
  reason: '`enter_frame` stays set after a serialized region'
- deviation: clang/serialized-exit-frame
  reason: A serialized region's `exit_frame` has returned
- deviation: clang/unset-frame-flags
  reason: The frame flags of initial tasks and serialized regions are never set
- deviation: clang/league-ancestors
  reason: In a league, the entry points describe the runtime's own region
- deviation: clang/undeferred-task-info
  reason: '`ompt_get_task_info` names an undeferred task too early'
- deviation: clang/undeferred-frame-pointer
  reason: An undeferred task's frames are whatever the frame pointer's register holds
- deviation: clang/stale-ancestor
  reason: A worker names the task that met an earlier region as its ancestor
- deviation: clang/device-lookup
  reason: A device offers a lookup that lacks the tracing entry points
- deviation: clang/offload-not-connected
  reason: The offload library does not find the runtime, so devices have no events
- deviation: clang/taskwait-state
  reason: A thread that waits for tasks is said to work
- deviation: clang/critical-state
  reason: A thread that waits for `critical` is said to wait for a lock
- deviation: clang/hinted-critical-state
  reason: A thread that waits for `critical` with a hint is said to work
- deviation: clang/league-state
  reason: A thread that works in a league is said to be in overhead
- deviation: clang/league-extra-region
  reason: Each team of a league reports a parallel region that the program lacks
- deviation: clang/league-task-flag
  reason: A league's initial tasks lack `ompt_task_implicit`
- deviation: clang/old-barrier-kinds
  reason: Implicit barriers have the kind that OpenMP 5.1 replaced
- deviation: clang/closing-barrier-address
  reason: A worker's closing barrier has no return address
- deviation: clang/missing-addresses
  reason: Some events have no return address
- deviation: clang/no-enter-frame
  reason: Most calls into the runtime set no `enter_frame`
- deviation: clang/serial-state
  reason: Serial and parallel work are mixed up
- deviation: clang/lock-wait-id
  reason: A waiting thread has another wait id than the lock's events
- deviation: gcc/zero-trip-taskloop
  reason: An empty taskloop with a stride runs its body
- deviation: gcc/downward-taskloop
  reason: A taskloop that counts down runs an iteration too many
- deviation: gcc/cancel-outlives-region
  reason: In a league, cancellation outlives its region
- deviation: gcc/cancel-reaches-outer-region
  reason: Cancelling a serialized region discards tasks of the one around it
- deviation: gcc/doacross-one-thread
  reason: A doacross loop of one thread crashes
- deviation: gcc/undeferred-untied
  reason: An undeferred untied task crashes when it waits for tasks
- deviation: gcc/hang-after-cancel
  reason: The region after a cancelled loop hangs
- deviation: gcc/race-cancel-after-barrier
  reason: '`cancel parallel` just after a barrier strands a thread'
- deviation: gcc/taskloop-before-cancel
  reason: Threads leave a cancellable region after a taskloop
- deviation: gcc/inline-constructs
  reason: Constructs that gcc compiles inline have no events
- deviation: gcc/barrier-kind
  reason: Explicit and worksharing barriers are reported as the implementation's
- deviation: gcc/sections-as-loop
  reason: '`sections` is reported as a loop'
- deviation: gcc/chunks-by-index
  reason: Chunks are given in values of the loop variable
- deviation: gcc/single-end
  reason: The executor of `single` never ends
- deviation: gcc/copyprivate-events
  reason: '`single copyprivate` has no `work` events'
- deviation: gcc/nested-serialized
  reason: The middle of three serialized regions ends as the outer one
- deviation: gcc/league-ids
  reason: A serialized region in a league takes over the league's ids
- deviation: gcc/league-stale-data
  reason: A league's initial task starts with an earlier task's data
- deviation: gcc/barrier-after-league
  reason: The region after a league ends with a teams barrier
- deviation: gcc/invoker
  reason: The program is said to call a region's code
- deviation: gcc/runtime-addresses
  reason: Some return addresses lie in the runtime
- deviation: gcc/critical-address
  reason: The end of `critical` has another thread's return address
- deviation: gcc/stale-task-address
  reason: A task that runs in the closing barrier creates tasks with the region's return address
- deviation: gcc/missing-addresses
  reason: Loops and their barriers have no return address
- deviation: gcc/task-modifier-frame
  reason: A region with a `task` reduction begins without the encountering task's frame
- deviation: gcc/unset-exit-frame
  reason: An implicit task runs without an `exit_frame`
- deviation: gcc/inner-frames
  reason: A waiting task's `enter_frame` lies deep in the runtime
- deviation: flang/chunks-from-one
  reason: Fortran's chunks are counted from 1
- deviation: flang/sections-as-loop
  reason: '`sections` is reported as a static loop'
- deviation: flang/workshare-as-single
  reason: '`workshare` is reported as `single`'
- deviation: flang/reduction-barrier
  reason: A loop's reduction adds a barrier of the wrong kind
- deviation: flang/loop-kind
  reason: The runtime warns that it cannot tell a static loop's kind
- deviation: flang/invoker
  reason: The program is said to call a serialized region's code
