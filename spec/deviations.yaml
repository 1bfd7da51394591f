# What released runtimes do against the specification. docs/deviations/ has a scenario for each.
version: 1
releases: [9, 10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
deviations:
  - id: clang/nested-reduction
    title: A reduction in a task spoils the enclosing reduction
    owner: runtime
    requirement: run.result
    callbacks: []
    seen: [10, 12, 17, 18, 19, 20, 21, 22, 23]
    seen_with: [clang 23]
  - id: clang/nest-lock-owner
    title: A nestable lock belongs to the thread, not the task
    owner: runtime
    requirement: run.result
    callbacks: [nest_lock]
    seen: [9, 10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
    seen_with: [clang 23]
  - id: clang/distribute-overflow
    title: A chunked `distribute` near INT_MAX runs past its end
    owner: compiler
    requirement: run.result
    callbacks: []
    seen: [9, 10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
    seen_with: [clang 23]
  - id: clang/static-overflow
    title: A chunked static loop near INT_MAX runs past its end
    owner: compiler
    requirement: run.result
    callbacks: []
    seen: [9, 10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
    seen_with: [clang 23]
  - id: clang/simd-static-repeats
    title: '`schedule(simd: static, N)` runs iterations several times'
    owner: runtime
    requirement: run.result
    callbacks: []
    seen: [9, 10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
    seen_with: [clang 23]
  - id: clang/loop-after-cancel
    title: The dynamic loop after a cancelled one loses iterations
    owner: runtime
    requirement: run.result
    callbacks: []
    seen: [14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
    not_seen: [9, 10, 12]
    seen_with: [clang 23]
  - id: clang/race-lost-task
    title: A task with a `mutexinoutset` dependence never runs
    owner: runtime
    requirement: run.result
    callbacks: [task_schedule]
    seen: [9, 10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23]
    signatures:
      - {requirement: tasks.lifetime, subject: "end of task N, which is still created", with: {event: dependences}}
    seen_with: [clang 23]
  - id: clang/taskwait-depend-abort
    title: '`taskwait depend` in a task aborts under a tool'
    owner: runtime
    requirement: run.no-crash
    callbacks: [task_create, dependences]
    seen: [16, 17, 18, 19, 20, 21, 22, 23, Intel]
    seen_with: [clang 23]
  - id: clang/teams-serialized-abort
    title: A team nested in a serialized region of a league aborts
    owner: runtime
    requirement: run.no-crash
    callbacks: []
    seen: [10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
    not_seen: [9]
    seen_with: [clang 23]
  - id: clang/hard-pause
    title: The construct after a hard pause aborts
    owner: runtime
    requirement: run.no-crash
    callbacks: []
    reports:
      - https://github.com/llvm/llvm-project/issues/154204
    seen: [9, 10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
    seen_with: [clang 23]
  - id: clang/cancel-by-one-thread
    title: '`cancel parallel` by one thread hangs'
    owner: compiler
    requirement: run.no-hang
    callbacks: []
    seen: [9, 10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
    seen_with: [clang 23]
  - id: clang/race-mutexinoutset
    title: '`mutexinoutset` tasks of an undeferred taskloop hang'
    owner: runtime
    requirement: run.no-hang
    callbacks: []
    seen: [9, 10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
    seen_with: [clang 23]
  - id: clang/static-chunks
    title: A static schedule dispatches only each thread's first chunk
    owner: both
    reports:
      - https://github.com/llvm/llvm-project/issues/212784
    requirement: worksharing.chunks
    callbacks: [dispatch]
    seen: [15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
    signatures:
      - {requirement: worksharing.chunks, subject: "iterations of work(ompt_work_loop_static) begin", found: "N"}
    seen_with: [clang 23]
  - id: clang/distribute-chunks
    title: '`distribute` dispatches only each team''s first chunk'
    owner: both
    requirement: worksharing.distribute-chunks
    callbacks: [dispatch]
    seen: [15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
    seen_with: [clang 23]
  - id: clang/static-one-thread
    title: A static loop of one thread dispatches nothing
    owner: runtime
    reports:
      - https://github.com/llvm/llvm-project/issues/96698
    requirement: worksharing.chunks
    callbacks: [dispatch]
    seen: [15, 16, 17, 18, 19, 20, 21, 22, 23]
    not_seen: [Intel]
    signatures:
      - {requirement: worksharing.chunks, subject: "iterations of work(ompt_work_loop_static) begin", found: "none"}
    seen_with: [clang 23]
  - id: clang/sections-dispatch
    title: '`sections` dispatches once for each thread, not each section'
    owner: both
    reports:
      - https://github.com/llvm/llvm-project/issues/207746
    requirement: worksharing.section-dispatch
    callbacks: [dispatch]
    seen: [15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
    signatures:
      - {requirement: worksharing.section-dispatch, subject: "sections of work(*"}
    seen_with: [clang 23]
  - id: clang/taskloop-chunks
    title: A taskloop's chunk is lost if its task starts at once
    owner: runtime
    requirement: tasks.taskloop-chunks
    callbacks: [dispatch]
    seen: [15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
    seen_with: [clang 23]
  - id: clang/zero-trip-loop
    title: A loop without iterations has no `work` events
    owner: compiler
    requirement: worksharing.loop
    callbacks: [work]
    seen: [9, 10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
    seen_with: [clang 23]
  - id: clang/zero-trip-unsigned-taskloop
    title: An empty taskloop with an unsigned index counts 2^32 iterations
    owner: compiler
    requirement: worksharing.count
    callbacks: [work, task_create, dispatch]
    seen: [9, 10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
    seen_with: [clang 23]
  - id: clang/cancelled-loop-end
    title: A cancelled dynamic loop never ends
    owner: both
    requirement: worksharing.loop
    callbacks: [work]
    seen: [9, 10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
    signatures:
      - {requirement: worksharing.pairs, subject: "work(ompt_work_loop*) end for *", with: {event: cancel, flags: {has: [ompt_cancel_loop]}}}
    seen_with: [clang 23]
  - id: clang/atomic-reduction
    title: A reduction by atomics has no events
    owner: both
    requirement: worksharing.reduction
    callbacks: [reduction]
    seen: [10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
    seen_with: [clang 23]
  - id: clang/task-in-serialized-region
    title: '`single` and `masked` name the wrong task under a serialized task'
    owner: runtime
    requirement: worksharing.binding
    callbacks: [work, masked]
    seen: [9, 10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
    signatures:
      - {requirement: worksharing.binding, subject: "task_data of work(ompt_work_single_*", with: {event: task_create}}
      - {requirement: worksharing.binding, subject: "task_data of masked *", with: {event: task_create}}
    seen_with: [clang 23]
  - id: clang/doacross-one-thread
    title: A doacross loop of one thread has no `dependences`
    owner: runtime
    requirement: locks.doacross
    callbacks: [dependences]
    seen: [9, 10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
    seen_with: [clang 23]
  - id: clang/cancel-barrier-kind
    title: Leaving a cancelled region adds a barrier of the wrong kind
    owner: both
    requirement: sync.extra-barrier
    callbacks: [sync_region, sync_region_wait]
    seen: [9, 10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
    seen_with: [clang 23]
  - id: clang/cancel-at-barrier
    title: Cancellation that a barrier detects is not reported
    owner: runtime
    requirement: cancel.detected
    callbacks: [cancel]
    seen: [9, 10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
    seen_with: [clang 23]
  - id: clang/league-serialized-region
    title: A serialized region deep in a league is not reported
    owner: runtime
    requirement: parallel.region
    callbacks: [parallel_begin, parallel_end, implicit_task]
    seen: [9, 10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
    seen_with: [clang 23]
  - id: clang/league-task-binding
    title: After a task in a league, the closing barrier names another task
    owner: runtime
    requirement: sync.binding
    callbacks: [sync_region, sync_region_wait]
    seen: [9, 10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
    signatures:
      - {requirement: sync.binding, subject: "task_data of sync_region*(ompt_sync_region_barrier_implicit*) end", with: {event: parallel_begin, flags: {has: [ompt_parallel_league]}}}
    seen_with: [clang 23]
  - id: clang/race-region-after-league
    title: A league's initial task ends as an implicit task
    owner: runtime
    requirement: parallel.implicit-task-pairs
    callbacks: [implicit_task]
    seen: [9, 10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
    signatures:
      - {requirement: parallel.implicit-task-pairs, subject: "flags of implicit_task(*) end", with: {event: parallel_begin, flags: {has: [ompt_parallel_league]}}}
    seen_with: [clang 23]
  - id: clang/race-shrinking-team
    title: A thread that a smaller team leaves behind loses its end events
    owner: runtime
    requirement: parallel.implicit-task
    callbacks: [implicit_task, sync_region, sync_region_wait]
    seen: [9, 10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
    signatures:
      - {requirement: parallel.implicit-task-pairs, subject: "implicit_task(ompt_task_implicit) end for *"}
    seen_with: [clang 23]
  - id: clang/race-parallel-end
    title: '`parallel_end` names another thread''s region'
    owner: runtime
    requirement: parallel.pairs
    callbacks: [parallel_end]
    seen: [9, 10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
    signatures:
      - {requirement: parallel.pairs, subject: "parallel_data of parallel_end(ompt_parallel_invoker_runtime*"}
    seen_with: [clang 23]
  - id: clang/untied-switch
    title: An untied task is switched to from itself
    owner: runtime
    requirement: tasks.binding
    callbacks: [task_schedule]
    seen: [9, 10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
    signatures:
      - {requirement: tasks.binding, subject: "prior_task_data of task_schedule(*", with: {event: task_create, flags: {has: [ompt_task_untied]}}}
      - {requirement: tasks.lifetime, subject: "task_schedule(*) names task N", found: "* since line N", with: {event: task_create, flags: {has: [ompt_task_untied]}}}
    seen_with: [clang 23]
  - id: clang/race-untied-discarded
    title: An untied task is discarded after it has begun
    owner: runtime
    requirement: cancel.discarded
    callbacks: [cancel, task_schedule]
    seen: [9, 10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
    signatures:
      - {requirement: tasks.lifetime, subject: "cancel(*ompt_cancel_discarded_task) names *", with: {event: task_create, flags: {has: [ompt_task_untied]}}}
    seen_with: [clang 23]
  - id: clang/undeferred-dependences
    title: An undeferred task's dependences go to a taskwait
    owner: both
    requirement: tasks.dependences
    callbacks: [task_create, dependences, task_dependence]
    seen: [16, 17, 18, 19, 20, 21, 22, 23, Intel]
    seen_with: [clang 23]
  - id: clang/taskwait-inoutset
    title: '`taskwait depend(inoutset)` has no valid dependence type'
    owner: runtime
    requirement: tasks.dependences
    callbacks: [dependences]
    seen: [16, 17, 18, 19, 20, 21, 22, 23, Intel]
    seen_with: [clang 23]
  - id: clang/untied-taskloop
    title: The tasks of an untied taskloop lack `ompt_task_untied`
    owner: compiler
    requirement: tasks.flags
    callbacks: [task_create]
    seen: [9, 10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
    seen_with: [clang 23]
  - id: clang/mergeable
    title: A mergeable task lacks `ompt_task_mergeable`
    owner: compiler
    requirement: tasks.mergeable-flag
    callbacks: [task_create]
    seen: [9, 10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
    seen_with: [clang 23]
  - id: clang/target-task
    title: A device construct creates no target task
    owner: runtime
    reports:
      - https://github.com/llvm/llvm-project/issues/67664
    requirement: target.task
    callbacks: [task_create]
    seen: [17, 18, 19, 20, 21, 22, 23, Intel]
  - id: clang/target-helper-masked
    title: '`target nowait` begins a masked region that never ends'
    owner: runtime
    requirement: parallel.masked-pairs
    callbacks: [masked]
    seen: [17, 18, 19, 20, 21, 22, 23]
    not_seen: [Intel]
    signatures:
      - {requirement: parallel.masked-pairs, subject: "masked end for *", with: {event: [target, target_emi]}}
  - id: clang/implicit-task-end
    title: An implicit task's end keeps the arguments of its begin
    owner: runtime
    requirement: parallel.end-arguments
    callbacks: [implicit_task]
    seen: [9, 10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
    signatures:
      - {requirement: parallel.end-arguments}
    seen_with: [clang 23]
  - id: clang/atomic
    title: '`atomic` has no mutex events'
    owner: compiler
    requirement: locks.atomic
    callbacks: [mutex_acquire, mutex_acquired, mutex_released]
    seen: [9, 10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
    seen_with: [clang 23]
  - id: clang/one-team
    title: A league of one team gives its task another region
    owner: runtime
    requirement: parallel.league-region
    callbacks: [implicit_task]
    reports:
      - https://github.com/llvm/llvm-project/issues/64734
    signatures:
      - {requirement: parallel.league-region}
    seen: [10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
    not_seen: [9]
    seen_with: [clang 23]
  - id: clang/copyprivate-barrier
    title: '`single copyprivate` ends with a barrier of the wrong kind'
    owner: both
    requirement: sync.workshare-barrier
    callbacks: [sync_region, sync_region_wait]
    seen: [9, 10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
    seen_with: [clang 23]
  - id: clang/task-reduction
    title: A task reduction has no events
    owner: runtime
    requirement: worksharing.reduction
    callbacks: [reduction]
    seen: [10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
    seen_with: [clang 23]
  - id: clang/control-tool-first
    title: '`omp_control_tool` as the first call finds no tool'
    owner: runtime
    requirement: tool.control
    callbacks: [control_tool]
    reports:
      - https://github.com/llvm/llvm-project/issues/112924
    seen: [9, 10, 12, 14, 15, 16, 17, 18, 19, 20, 21]
    not_seen: [22, 23, Intel]
    seen_with: [clang 23]
  - id: clang/first-routine
    title: Some routines return before the tool has started
    owner: runtime
    requirement: start.before-routine
    callbacks: [thread_begin]
    seen: [9, 10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
    seen_with: [clang 23]
  - id: clang/first-flush
    title: '`flush` as the first construct has no event'
    owner: runtime
    requirement: threads.flush
    callbacks: [flush]
    seen: [9, 10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
    seen_with: [clang 23]
  - id: clang/device-count
    title: '`ompt_get_num_devices` always answers 1'
    owner: runtime
    requirement: inquiry.devices
    callbacks: []
    reports:
      - https://github.com/llvm/llvm-project/issues/134451
      - https://github.com/llvm/llvm-project/issues/196829
    seen: [9, 10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22]
    not_seen: [23, Intel]
    seen_with: [clang 23]
  - id: clang/both-forms
    title: Both forms of a device callback are promised
    owner: runtime
    requirement: start.both-forms
    callbacks: [target, target_data_op, target_submit]
    reports:
      - https://github.com/llvm/llvm-project/issues/213697
    seen: [17, 18, 19, 20, 21, 22, 23, Intel]
    seen_with: [clang 23]
  - id: clang/mandatory-callbacks
    title: A callback that every runtime must have is refused
    owner: runtime
    requirement: start.mandatory-callbacks
    callbacks: [device_unload]
    seen: [9, 10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23]
    not_seen: [Intel]
    seen_with: [clang 23]
  - id: clang/get-callback
    title: '`ompt_get_callback` finds nothing in the initializer'
    owner: runtime
    requirement: inquiry.get-callback
    callbacks: []
    seen: [9, 10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
    seen_with: [clang 23]
  - id: clang/partition-overrun
    title: '`ompt_get_partition_place_nums` writes past a small array'
    owner: runtime
    requirement: inquiry.places
    callbacks: []
    seen: [9, 10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
    seen_with: [clang 23]
  - id: clang/foreign-thread
    title: A thread outside OpenMP is said to work
    owner: runtime
    requirement: inquiry.foreign-thread
    callbacks: []
    seen: [9, 10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
    seen_with: [clang 23]
  - id: clang/taskloop-address
    title: A taskloop's return address lies in the runtime
    owner: runtime
    requirement: addresses.not-in-runtime
    callbacks: [work, task_create]
    reports:
      - https://github.com/llvm/llvm-project/issues/92423
    signatures:
      - {requirement: addresses.not-in-runtime, subject: "codeptr_ra of work(ompt_work_taskloop) *"}
      - {requirement: addresses.not-in-runtime, subject: "codeptr_ra of task_create(*", with: {event: work, work_type: ompt_work_taskloop}}
    seen: [12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
    not_seen: [9, 10]
    seen_with: [clang 23]
  - id: clang/cancel-barrier-address
    title: A cancellable barrier's return address lies in the runtime
    owner: runtime
    requirement: addresses.not-in-runtime
    callbacks: [sync_region, sync_region_wait]
    signatures:
      - {requirement: addresses.not-in-runtime, subject: "codeptr_ra of sync_region*", with: {event: cancel}}
    seen: [9, 10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
    seen_with: [clang 23]
  - id: clang/task-modifier-address
    title: A `task` reduction begins a taskgroup whose return address lies in the runtime
    owner: runtime
    requirement: addresses.not-in-runtime
    callbacks: [sync_region]
    seen: [9, 10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
    seen_with: [clang 23]
  - id: clang/taskgroup-enter-frame
    title: A task that waits at the end of a taskgroup has no `enter_frame`
    owner: runtime
    requirement: frames.enter-set
    callbacks: []
    seen: [14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
    seen_with: [clang 23]
  - id: clang/stale-enter-frame
    title: '`enter_frame` stays set after a task with dependences'
    owner: runtime
    requirement: frames.enter-cleared
    callbacks: []
    signatures:
      - {requirement: frames.enter-cleared, with: {event: dependences}}
    seen: [9, 10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
    seen_with: [clang 23]
  - id: clang/serialized-exit-frame
    title: A serialized region's `exit_frame` has returned
    owner: runtime
    requirement: frames.order
    callbacks: []
    signatures:
      - {requirement: frames.order, subject: "exit_frame of level N in the program*", with: {event: parallel_begin, flags: {has: [ompt_parallel_invoker_program]}}}
    seen: [9, 10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
    seen_with: [clang 23]
  - id: clang/league-ancestors
    title: In a league, the entry points describe the runtime's own region
    owner: runtime
    requirement: inquiry.task-details
    callbacks: []
    signatures:
      - {requirement: inquiry.task-details, subject: "flags of level *", with: {event: parallel_begin, flags: {has: [ompt_parallel_league]}}}
    seen: [10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23]
    not_seen: [9, Intel]
    seen_with: [clang 23]
  - id: clang/undeferred-task-info
    title: '`ompt_get_task_info` names an undeferred task too early'
    owner: runtime
    requirement: inquiry.tasks
    callbacks: [task_create]
    signatures:
      - {requirement: inquiry.tasks, subject: "task_data of level N in task_create(*ompt_task_undeferred*"}
    seen: [9, 10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
    seen_with: [clang 23]
  - id: clang/device-lookup
    title: A device offers a lookup that lacks the tracing entry points
    owner: runtime
    requirement: target.tracing-entry-points
    callbacks: [device_initialize]
    signatures:
      - {requirement: target.tracing-entry-points}
    seen: [17, 18, 19, 20, 21, 22, 23, Intel]
  - id: clang/taskwait-state
    title: A thread that waits for tasks is said to work
    owner: runtime
    requirement: states.waiting
    callbacks: []
    seen: [9, 10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
    seen_with: [clang 23]
  - id: clang/critical-state
    title: A thread that waits for `critical` is said to wait for a lock
    owner: runtime
    requirement: states.waiting
    callbacks: []
    seen: [9, 10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
    seen_with: [clang 23]
  - id: gcc/zero-trip-taskloop
    title: An empty taskloop with a stride runs its body
    owner: runtime
    requirement: run.result
    callbacks: []
    seen: [12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
    seen_with: [gcc 16]
  - id: gcc/downward-taskloop
    title: A taskloop that counts down runs an iteration too many
    owner: runtime
    requirement: run.result
    callbacks: []
    seen: [12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
    not_seen: [9, 10]
    seen_with: [gcc 16]
  - id: gcc/cancel-outlives-region
    title: In a league, cancellation outlives its region
    owner: runtime
    requirement: run.result
    callbacks: []
    seen: [12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
    seen_with: [gcc 16]
  - id: gcc/cancel-reaches-outer-region
    title: Cancelling a serialized region discards tasks of the one around it
    owner: runtime
    requirement: run.result
    callbacks: []
    seen: [9, 10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
    seen_with: [gcc 16]
  - id: gcc/doacross-one-thread
    title: A doacross loop of one thread crashes
    owner: runtime
    requirement: run.no-crash
    callbacks: []
    seen: [9, 10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
    seen_with: [gcc 16]
  - id: gcc/undeferred-untied
    title: An undeferred untied task crashes when it waits for tasks
    owner: runtime
    requirement: run.no-crash
    callbacks: []
    seen: [9, 10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
    seen_with: [gcc 16]
  - id: gcc/hang-after-cancel
    title: The region after a cancelled loop hangs
    owner: runtime
    requirement: run.no-hang
    callbacks: []
    seen: [12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
    seen_with: [gcc 16]
  - id: gcc/race-cancel-after-barrier
    title: '`cancel parallel` just after a barrier strands a thread'
    owner: runtime
    requirement: parallel.implicit-task
    callbacks: [implicit_task]
    seen: [9, 10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
    seen_with: [gcc 16]
  - id: gcc/taskloop-before-cancel
    title: Threads leave a cancellable region after a taskloop
    owner: compiler
    requirement: cancel.detected
    callbacks: [cancel]
    seen: [9, 10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
    seen_with: [gcc 16]
  - id: gcc/inline-constructs
    title: Constructs that gcc compiles inline have no events
    owner: compiler
    requirement: worksharing.loop
    callbacks: [work, dispatch, masked, flush, reduction]
    seen: [9, 10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
    seen_with: [gcc 16]
  - id: gcc/barrier-kind
    title: Explicit and worksharing barriers are reported as the implementation's
    owner: both
    requirement: sync.barrier
    callbacks: [sync_region, sync_region_wait]
    seen: [9, 10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
    seen_with: [gcc 16]
  - id: gcc/sections-as-loop
    title: '`sections` is reported as a loop'
    owner: runtime
    requirement: worksharing.sections
    callbacks: [work, dispatch]
    seen: [9, 10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
    signatures:
      - {requirement: worksharing.chunks, subject: "iterations of work(ompt_work_loop_dynamic) begin", found: "N (counted from N)"}
    seen_with: [gcc 16]
  - id: gcc/chunks-by-index
    title: Chunks are given in values of the loop variable
    owner: runtime
    requirement: worksharing.chunks
    callbacks: [dispatch]
    seen: [15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
    seen_with: [gcc 16]
  - id: gcc/single-end
    title: The executor of `single` never ends
    owner: both
    requirement: worksharing.single
    callbacks: [work]
    seen: [9, 10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
    signatures:
      - {requirement: worksharing.pairs, subject: "work(ompt_work_single_executor) end for *"}
    seen_with: [gcc 16]
  - id: gcc/nested-serialized
    title: The middle of three serialized regions ends as the outer one
    owner: runtime
    requirement: parallel.pairs
    callbacks: [parallel_end, implicit_task]
    seen: [16, 17, 18, 19, 20, 21, 22, 23, Intel]
    not_seen: [9, 10, 12, 14, 15]
    signatures:
      - {requirement: parallel.pairs, subject: "parallel_data of parallel_end(ompt_parallel_invoker_program*", without: {event: parallel_begin, flags: {has: [ompt_parallel_league]}}}
    aftermath: [parallel.pairs, parallel.implicit-task-pairs, parallel.lifetime, parallel.encountering-task, tasks.lifetime]
    seen_with: [gcc 16]
  - id: gcc/league-ids
    title: A serialized region in a league takes over the league's ids
    owner: runtime
    requirement: parallel.pairs
    callbacks: [parallel_begin, parallel_end, implicit_task]
    seen: [12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
    signatures:
      - {requirement: tool.fresh-data, subject: "initial_value of implicit_task(ompt_task_implicit) begin", with: {event: parallel_begin, flags: {has: [ompt_parallel_league]}}}
    aftermath: [parallel.pairs, parallel.implicit-task-pairs, parallel.lifetime, parallel.encountering-task, tasks.lifetime, parallel.members, sync.binding]
    seen_with: [gcc 16]
  - id: gcc/league-stale-data
    title: A league's initial task starts with an earlier task's data
    owner: runtime
    requirement: tool.fresh-data
    callbacks: [implicit_task]
    seen: [12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
    signatures:
      - {requirement: tool.fresh-data, subject: "initial_value of implicit_task(ompt_task_initial*) begin", with: {event: parallel_begin, flags: {has: [ompt_parallel_league]}}}
    seen_with: [gcc 16]
  - id: gcc/barrier-after-league
    title: The region after a league ends with a teams barrier
    owner: runtime
    requirement: sync.parallel-barrier
    callbacks: [sync_region, sync_region_wait]
    seen: [19, 20, 21, 22, 23, Intel]
    not_seen: [12, 14, 15, 16, 17, 18]
    signatures:
      - {requirement: sync.barrier-holds, subject: "sync_region(ompt_sync_region_barrier_implicit_parallel) begin on *", with: {event: parallel_begin, flags: {has: [ompt_parallel_league]}}}
    seen_with: [gcc 16]
  - id: gcc/invoker
    title: The program is said to call a region's code
    owner: runtime
    requirement: inquiry.invoker
    callbacks: [parallel_begin]
    signatures:
      - {requirement: inquiry.invoker}
    seen: [9, 10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
    seen_with: [gcc 16]
  - id: gcc/task-modifier-frame
    title: A region with a `task` reduction begins without the encountering task's frame
    owner: runtime
    requirement: frames.enter-set
    callbacks: [parallel_begin]
    seen: [14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
    seen_with: [gcc 16]
  - id: flang/chunks-from-one
    title: Fortran's chunks are counted from 1
    owner: both
    requirement: worksharing.chunks
    callbacks: [dispatch]
    signatures:
      - {requirement: worksharing.chunks, found: "N (counted from N)"}
    seen: [15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
  - id: flang/sections-as-loop
    title: '`sections` is reported as a static loop'
    owner: compiler
    requirement: worksharing.sections
    callbacks: [work, dispatch]
    seen: [9, 10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
  - id: flang/workshare-as-single
    title: '`workshare` is reported as `single`'
    owner: compiler
    requirement: worksharing.workshare
    callbacks: [work]
    seen: [9, 10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
