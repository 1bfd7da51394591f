# What released runtimes do against the specification, and the legal habits that a tool loses by.
# scenarios/known/ has a scenario for each, and schema/deviations.yaml describes the keys.
version: 1
releases: [9, 10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
deviations:
  - id: clang/nested-reduction
    title: A reduction in a task spoils the enclosing reduction
    owner: runtime
    requirement: run.result
    callbacks: []
    constructs: [a reduction in a task of another]
    without_tool: true
    erratic: true
    signatures:
      - {requirement: "run.*",
         has: [[{reduction: true}, {kind: task}, {kind: parallel, reduction: true}]]}
    seen_with: [clang 23]
    seen: [9, 10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
  - id: clang/nest-lock-owner
    title: A nestable lock belongs to the thread, not the task
    owner: runtime
    requirement: run.result
    callbacks: [nest_lock]
    constructs: [a nestable lock that two tasks use]
    without_tool: true
    signatures:
      - {requirement: run.result, step: {kind: failed_test}, inside: [{kind: lock, nest: true}]}
    aftermath: [tool.no-other-events, "locks.*"]
    seen_with: [clang 23]
    seen: [9, 10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
  - id: clang/distribute-overflow
    title: A chunked `distribute` near INT_MAX runs past its end
    owner: compiler
    requirement: run.result
    callbacks: []
    constructs: [huge chunked loops]
    without_tool: true
    signatures:
      - {requirement: [run.result, run.no-hang],
         step: {kind: distribute, huge: true, chunk: {not: [null]}}}
    seen_with: [clang 23]
    seen: [9, 10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
  - id: clang/static-overflow
    title: A chunked static loop near INT_MAX runs past its end
    owner: compiler
    requirement: run.result
    callbacks: []
    constructs: [huge chunked loops]
    without_tool: true
    signatures:
      - {requirement: [run.result, run.no-hang],
         step: {kind: loop, huge: true, schedule: static, chunk: {not: [null]}}}
    seen_with: [clang 23]
    seen: [9, 10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
  - id: clang/simd-static-repeats
    title: '`schedule(simd: static, N)` runs iterations several times'
    owner: runtime
    requirement: run.result
    callbacks: []
    constructs: [the simd schedule modifier]
    without_tool: true
    signatures:
      - {requirement: [run.result, worksharing.chunks],
         step: {kind: loop, schedule: static, simd: true, chunk: {not: [null]}}, only: scenarios}
    seen_with: [clang 23]
    seen: [9, 10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
  - id: clang/loop-after-cancel
    title: The dynamic loop after a cancelled one loses iterations
    owner: runtime
    requirement: run.result
    callbacks: []
    constructs: [cancellation]
    without_tool: true
    erratic: true
    signatures:
      - {requirement: [run.result, run.no-crash, worksharing.chunks],
         step: {kind: [loop, sections], schedule: {not: [static]}, cancelled: {not: [true]}},
         has: [{kind: [loop, sections], cancelled: true}], only: scenarios}
      - {requirement: run.no-crash, last_words: "*kmp_dispatch*",
         has: [{kind: [loop, sections], cancelled: true}]}
      - {requirement: run.no-hang, has: [{kind: [loop, sections], cancelled: true}],
         lacks: [{kind: parallel, cancelled: true}],
         with: [{event: parallel_begin, flags: {has: [ompt_parallel_invoker_runtime, ompt_parallel_team]}}]}
    seen_with: [clang 23]
    seen: [14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
    not_seen: [9, 10, 12]
  - id: clang/race-lost-task
    title: A task with a `mutexinoutset` dependence never runs
    owner: runtime
    requirement: run.result
    callbacks: [task_schedule]
    constructs: [mutexinoutset]
    without_tool: true
    race: true
    signatures:
      - {requirement: "run.*",
         has: [{dependence_types: {has: [mutexinoutset]}}, {kind: task, undeferred: true}],
         lacks: [{kind: taskloop, undeferred: true}], last_words: ""}
      - {requirement: tasks.lifetime, problem: unended, argument: created,
         with: [{event: dependences}], has: [{dependence_types: {has: [mutexinoutset]}}]}
    aftermath: [tasks.lifetime]
    seen_with: [clang 23]
    seen: [9, 10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
  - id: clang/taskwait-depend-abort
    title: '`taskwait depend` in a task aborts under a tool'
    owner: runtime
    requirement: run.no-crash
    callbacks: [task_create, dependences]
    constructs: [taskwait depend]
    erratic: true
    signatures:
      - {requirement: run.no-crash, last_words: "*kmp_taskdeps.cpp*", has: [{depends: true}]}
    seen_with: [clang 23]
    seen: [16, 17, 18, 19, 20, 21, 22, 23, Intel]
  - id: clang/teams-serialized-abort
    title: A team nested in a serialized region of a league aborts
    owner: runtime
    requirement: run.no-crash
    callbacks: []
    constructs: [teams]
    without_tool: true
    signatures:
      - {requirement: run.no-crash,
         has: [[{kind: teams}, {kind: parallel, if: false}, {kind: parallel}]]}
    seen_with: [clang 23]
    seen: [10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
    not_seen: [9]
  - id: clang/hard-pause
    title: The construct after a hard pause aborts
    owner: runtime
    requirement: run.no-crash
    callbacks: []
    constructs: [a hard pause]
    without_tool: true
    signatures:
      - {requirement: run.no-crash, has: [{kind: pause, level: hard}]}
    reports:
      - https://github.com/llvm/llvm-project/issues/154204
    seen_with: [clang 23]
    seen: [9, 10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
  - id: clang/log-abort
    title: A log of the tool search makes the program abort as it ends
    owner: runtime
    requirement: run.no-crash
    callbacks: []
    constructs: [OMP_TOOL_VERBOSE_INIT]
    signatures:
      - {requirement: run.no-crash, last_words: "*double free*", has: [{start: {not: [null]}}]}
    seen: [Intel]
    not_seen: [9, 10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23]
  - id: clang/error-crash
    title: The `error` directive crashes
    owner: runtime
    requirement: run.no-crash
    callbacks: []
    constructs: [the error directive]
    without_tool: true
    signatures:
      - {requirement: run.no-crash, step: {kind: error}}
    seen: [14, 15]
    not_seen: [16, 17, 18, 19, 20, 21, 22, 23, Intel]
  - id: clang/cancel-by-one-thread
    title: '`cancel parallel` by one thread hangs'
    owner: compiler
    requirement: run.no-hang
    callbacks: []
    constructs: [cancellation]
    compilers: [clang, flang]
    without_tool: true
    signatures:
      - {requirement: run.no-hang, has: [{kind: parallel, cancelled: true}]}
    seen_with: [clang 23]
    seen: [9, 10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
  - id: clang/race-mutexinoutset
    title: '`mutexinoutset` tasks of an undeferred taskloop hang'
    owner: runtime
    requirement: run.no-hang
    callbacks: []
    constructs: [mutexinoutset]
    without_tool: true
    race: true
    signatures:
      - {requirement: "run.*",
         has: [{dependence_types: {has: [mutexinoutset]}}, {kind: taskloop, undeferred: true}],
         last_words: ""}
    seen_with: [clang 23]
    seen: [9, 10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
  - id: clang/static-chunks
    title: A static schedule dispatches only each thread's first chunk
    owner: both
    reports:
      - https://github.com/llvm/llvm-project/issues/212784
    requirement: worksharing.chunks
    callbacks: [dispatch]
    constructs: [chunked static loops]
    compilers: [clang, flang]
    ordinary: true
    signatures:
      - {requirement: worksharing.chunks, kind: [ompt_dispatch_ws_loop_chunk, "ompt_work_loop*"],
         found: some-parts, step: {schedule: [static, null]},
         with: [{event: work, work_type: [ompt_work_loop, ompt_work_loop_static]}]}
    seen_with: [clang 23]
    seen: [15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
  - id: clang/distribute-chunks
    title: '`distribute` dispatches only each team''s first chunk'
    owner: both
    requirement: worksharing.distribute-chunks
    callbacks: [dispatch]
    constructs: [distribute]
    compilers: [clang, flang]
    signatures:
      - {requirement: worksharing.distribute-chunks}
    seen_with: [clang 23]
    seen: [15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
  - id: clang/static-one-thread
    title: A static loop of one thread dispatches nothing
    owner: runtime
    reports:
      - https://github.com/llvm/llvm-project/issues/96698
    requirement: worksharing.chunks
    callbacks: [dispatch]
    constructs: [loops of one thread]
    ordinary: true
    signatures:
      - {requirement: [worksharing.chunks, worksharing.section-dispatch], found: no-parts,
         within: [alone]}
    seen_with: [clang 23]
    seen: [15, 16, 17, 18, 19, 20, 21, 22, 23]
    not_seen: [Intel]
  - id: clang/guided-as-dynamic
    title: A short guided loop is reported as dynamic
    owner: runtime
    requirement: worksharing.schedule-kind
    callbacks: [work]
    constructs: [short guided loops]
    signatures:
      - {requirement: worksharing.schedule-kind, found: ompt_work_loop_dynamic,
         step: {schedule: [guided, runtime]}}
    seen: [19, 20, 21, 22, 23, Intel]
    not_seen: [9, 10, 12, 14, 15, 16, 17, 18]
  - id: clang/sections-dispatch
    title: '`sections` dispatches once for each thread, not each section'
    owner: both
    reports:
      - https://github.com/llvm/llvm-project/issues/207746
    requirement: worksharing.section-dispatch
    callbacks: [dispatch]
    constructs: [sections]
    compilers: [clang]
    ordinary: true
    signatures:
      - {requirement: worksharing.section-dispatch}
    seen_with: [clang 23]
    seen: [15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
  - id: clang/taskloop-chunks
    title: A taskloop's chunk is lost if its task starts at once
    owner: runtime
    requirement: tasks.taskloop-chunks
    callbacks: [dispatch]
    constructs: [taskloop]
    ordinary: true
    erratic: true
    signatures:
      - {requirement: tasks.taskloop-chunks, rule: work-coverage}
    seen_with: [clang 23]
    seen: [15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
  - id: clang/zero-trip-loop
    title: A loop without iterations has no `work` events
    owner: compiler
    requirement: worksharing.loop
    callbacks: [work]
    constructs: [empty loops]
    ordinary: true
    signatures:
      - {requirement: ["worksharing.*", "tasks.taskloop*"], rule: missing-event, event: work,
         step: {count: 0}, only: scenarios}
    seen_with: [clang 23]
    seen: [9, 10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
  - id: clang/zero-trip-unsigned-taskloop
    title: An empty taskloop with an unsigned index counts 2^32 iterations
    owner: compiler
    requirement: worksharing.count
    callbacks: [work, task_create, dispatch]
    constructs: [empty taskloops]
    compilers: [clang, flang]
    signatures:
      - {requirement: [worksharing.count, "tasks.taskloop*"], step: {kind: taskloop, count: 0},
         only: scenarios}
    seen_with: [clang 23]
    seen: [9, 10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
  - id: clang/cancelled-loop-end
    title: A cancelled dynamic loop never ends
    owner: both
    requirement: worksharing.loop
    callbacks: [work]
    constructs: [cancellation]
    signatures:
      - {requirement: [worksharing.loop, worksharing.sections, worksharing.pairs],
         rule: missing-event, event: work, endpoint: end, step: {cancelled: true},
         with: [{event: cancel, flags: {any_of: [ompt_cancel_loop, ompt_cancel_sections]}}]}
    seen_with: [clang 23]
    seen: [9, 10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
  - id: clang/atomic-reduction
    title: A reduction by atomics has no events
    owner: both
    requirement: worksharing.reduction
    callbacks: [reduction]
    constructs: [reductions of small teams]
    compilers: [clang, flang]
    ordinary: true
    signatures:
      - {requirement: worksharing.reduction, problem: no-reduction,
         step: {kind: {not: [taskgroup, taskloop]}, task_modifier: {not: [true]}},
         lacks: [{reduction_method: [tree, critical]}]}
    seen_with: [clang 23]
    seen: [10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
  - id: clang/task-in-serialized-region
    title: '`single` and `masked` name the wrong task under a serialized task'
    owner: runtime
    requirement: worksharing.binding
    callbacks: [work, masked]
    constructs: [serialized regions in tasks]
    signatures:
      - {requirement: [worksharing.binding, "parallel.masked*"], event: [work, masked],
         argument: task_data, within: [alone, implicit, in-explicit]}
    seen_with: [clang 23]
    seen: [9, 10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
  - id: clang/doacross-one-thread
    title: A doacross loop of one thread has no `dependences`
    owner: runtime
    requirement: locks.doacross
    callbacks: [dependences]
    constructs: [doacross loops of one thread]
    signatures:
      - {requirement: locks.doacross, rule: missing-event, within: [alone]}
      - {requirement: locks.doacross, rule: missing-event, lacks: [{kind: parallel}], only: scenarios}
    seen_with: [clang 23]
    seen: [9, 10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
  - id: clang/cancel-barrier-kind
    title: Leaving a cancelled region adds a barrier of the wrong kind
    owner: both
    requirement: sync.extra-barrier
    callbacks: [sync_region, sync_region_wait]
    constructs: [cancellation]
    compilers: [clang, flang]
    signatures:
      - {requirement: sync.extra-barrier, rule: unexpected-event, has: [{kind: cancel}]}
    seen_with: [clang 23]
    seen: [9, 10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
  - id: clang/cancel-at-barrier
    title: Cancellation that a barrier detects is not reported
    owner: runtime
    requirement: cancel.detected
    callbacks: [cancel]
    constructs: [cancellation]
    signatures:
      - {requirement: cancel.detected, rule: missing-event,
         step: {kind: [barrier, loop, sections, single]}}
    seen_with: [clang 23]
    seen: [9, 10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
  - id: clang/league-serialized-region
    title: A serialized region deep in a league is not reported
    owner: runtime
    requirement: parallel.region
    callbacks: [parallel_begin, parallel_end, implicit_task]
    constructs: [teams]
    signatures:
      - {requirement: [parallel.region, parallel.implicit-task, sync.lone-barrier],
         rule: missing-event, within: [in-league], outside: [league, alone],
         step: {kind: parallel, if: false}, only: scenarios}
    aftermath: ["*"]
    seen_with: [clang 23]
    seen: [10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
  - id: clang/league-task-binding
    title: After a task in a league, the closing barrier names another task
    owner: runtime
    requirement: sync.binding
    callbacks: [sync_region, sync_region_wait]
    constructs: [teams]
    signatures:
      - {requirement: sync.binding, kind: "ompt_sync_region_barrier_implicit*", argument: task_data,
         within: [in-league], with: [{event: task_create}]}
    seen_with: [clang 23]
    seen: [10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
  - id: clang/race-region-after-league
    title: A league's initial task ends as an implicit task
    owner: runtime
    requirement: parallel.implicit-task-pairs
    callbacks: [implicit_task]
    constructs: [teams]
    race: true
    signatures:
      - {requirement: parallel.implicit-task-pairs, rule: mismatched-pair, argument: flags,
         with: [{event: parallel_begin, flags: {has: [ompt_parallel_league]}}]}
    seen_with: [clang 23]
    seen: [10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
  - id: clang/race-shrinking-team
    title: A worker that is slow to leave its last region loses its end events
    owner: runtime
    requirement: parallel.implicit-task
    callbacks: [implicit_task, sync_region, sync_region_wait]
    constructs: [a team that shrinks, an exit just after a region]
    ordinary: true
    race: true
    signatures:
      - {requirement: [parallel.implicit-task, parallel.implicit-task-pairs], rule: missing-event,
         event: implicit_task, endpoint: end, outside: [alone, initial],
         has: [{kind: parallel, threads: {not: [1, 2]}}]}
      - {requirement: parallel.league, rule: missing-event, event: implicit_task, endpoint: end,
         has: [[{kind: teams}, {kind: task}]]}
    aftermath: [sync.parallel-barrier, "sync.*pairs", tasks.lifetime, threads.lifetime, parallel.league]
    seen_with: [clang 23]
    seen: [14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
  - id: clang/race-parallel-end
    title: '`parallel_end` names another thread''s region'
    owner: runtime
    requirement: parallel.pairs
    callbacks: [parallel_end]
    constructs: [nested regions]
    race: true
    signatures:
      - {requirement: [parallel.pairs, parallel.lifetime], event: parallel_end, kind: "*team",
         argument: [parallel_data, ""], outside: [alone, initial]}
    aftermath: ["parallel.*", "*.binding", "inquiry.*", tool.inquiry]
    seen_with: [clang 23]
    seen: [10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
  - id: clang/untied-switch
    title: An untied task is switched to from itself
    owner: runtime
    requirement: tasks.binding
    callbacks: [task_schedule]
    constructs: [untied tasks]
    signatures:
      - {requirement: tasks.binding, event: task_schedule, argument: prior_task_data,
         with: [{event: task_create, flags: {has: [ompt_task_untied]}}]}
      - {requirement: tasks.lifetime, rule: id-lifetime, event: task_schedule,
         with: [{event: task_create, flags: {has: [ompt_task_untied]}}]}
      - {requirement: inquiry.tasks, level: ancestor, found: another-task,
         with: [{event: task_create, flags: {has: [ompt_task_untied]}}]}
    seen_with: [clang 23]
    seen: [9, 10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
  - id: clang/race-untied-discarded
    title: An untied task is discarded after it has begun
    owner: runtime
    requirement: cancel.discarded
    callbacks: [cancel, task_schedule]
    constructs: [cancellation]
    race: true
    signatures:
      - {requirement: [cancel.discarded, tasks.lifetime], event: cancel, kind: "*discarded_task",
         with: [{event: task_create, flags: {has: [ompt_task_untied]}}]}
    aftermath: ["tasks.*", "sync.*"]
    seen_with: [clang 23]
    seen: [9, 10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
  - id: clang/undeferred-dependences
    title: An undeferred task's dependences go to a taskwait
    owner: both
    requirement: tasks.dependences
    callbacks: [task_create, dependences, task_dependence]
    constructs: [undeferred tasks with dependences]
    signatures:
      - {requirement: "tasks.dependence*", step: {kind: task, if: false, depends: true},
         only: scenarios}
    seen_with: [clang 23]
    seen: [16, 17, 18, 19, 20, 21, 22, 23, Intel]
  - id: clang/taskwait-inoutset
    title: '`taskwait depend(inoutset)` has no valid dependence type'
    owner: runtime
    requirement: tasks.dependences
    callbacks: [dependences]
    constructs: [inoutset]
    erratic: true
    signatures:
      - {requirement: tasks.dependences, argument: deps,
         step: {kind: taskwait, dependence_types: {has: [inoutset]}}, only: scenarios}
      - {requirement: run.no-crash, last_words: "*kmp_alloc.cpp*",
         has: [{kind: taskwait, dependence_types: {has: [inoutset]}}]}
    seen_with: [clang 23]
    seen: [16, 17, 18, 19, 20, 21, 22, 23, Intel]
  - id: clang/all-memory-type
    title: A dependence on `omp_all_memory` has no valid type
    owner: runtime
    requirement: tasks.dependences
    callbacks: [dependences]
    constructs: [omp_all_memory]
    erratic: true
    signatures:
      - {requirement: tasks.dependences, argument: deps, step: {all_memory: [out, inout]}}
    seen: [9, 10, 12, 14, 15, 16]
    not_seen: [17, 18, 19, 20, 21, 22, 23, Intel]
  - id: clang/untied-taskloop
    title: The tasks of an untied taskloop lack `ompt_task_untied`
    owner: compiler
    requirement: tasks.flags
    callbacks: [task_create]
    constructs: [untied taskloops]
    signatures:
      - {requirement: tasks.flags, step: {kind: taskloop, untied: true}, only: scenarios}
    seen_with: [clang 23]
    seen: [9, 10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
  - id: clang/mergeable
    title: A mergeable task lacks `ompt_task_mergeable`
    owner: compiler
    requirement: tasks.mergeable-flag
    callbacks: [task_create]
    constructs: [mergeable tasks]
    signatures:
      - {requirement: tasks.mergeable-flag}
    seen_with: [clang 23]
    seen: [9, 10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
  - id: clang/target-task
    title: A device construct creates no target task
    owner: runtime
    reports:
      - https://github.com/llvm/llvm-project/issues/67664
    requirement: target.task
    callbacks: [task_create]
    constructs: [target]
    ordinary: true
    signatures:
      - {requirement: target.task, rule: missing-event}
    seen: [17, 18, 19, 20, 21, 22, 23, Intel]
  - id: clang/target-needs-device-callbacks
    title: Device events need `device_initialize` to be registered
    owner: runtime
    requirement: target.region
    callbacks: [target_emi, target_submit_emi]
    constructs: [target]
    signatures:
      - {requirement: [target.region, target.submit], rule: missing-event,
         has: [{callbacks: {not: [null]}}], without: [{event: [device_initialize, unconnected]}],
         only: scenarios}
    seen: [17, 18]
    not_seen: [19, 20, 21, 22, 23, Intel]
  - id: clang/target-helper-masked
    title: '`target nowait` begins a masked region that never ends'
    owner: runtime
    requirement: parallel.masked-pairs
    callbacks: [masked]
    constructs: [target nowait]
    ordinary: true
    signatures:
      - {requirement: parallel.masked-pairs, problem: no-end,
         with: [{event: [target, target_emi, unconnected]}]}
      - {requirement: addresses.not-in-runtime, kind: ["*parallel_team", "*_implicit_parallel"],
         with: [{event: [target, target_emi, unconnected]}]}
    aftermath: [frames.boundary, frames.cleared-at-end]
    seen: [17, 18, 19, 20, 21, 22, 23]
    not_seen: [Intel]
  - id: clang/target-helper-threads
    title: The runtime's helper threads never begin
    owner: runtime
    requirement: threads.lifetime
    callbacks: [thread_begin, implicit_task]
    constructs: [target nowait]
    erratic: true
    signatures:
      - {requirement: threads.lifetime, found: absent,
         has: [{kind: [target, target_data], nowait: true}],
         with: [{event: [target, target_emi]}]}
      - {requirement: target.task, argument: flags, step: {nowait: true}}
    aftermath: ["threads.*", "parallel.*", "sync.*pairs", tasks.lifetime]
    seen: [17, 18]
    not_seen: [19, 20, 21, 22, 23, Intel]
  - id: clang/race-helper-end
    title: The runtime's first helper thread does not end
    owner: runtime
    requirement: threads.lifetime
    callbacks: [thread_end, implicit_task]
    constructs: [target nowait]
    race: true
    signatures:
      - {requirement: threads.lifetime, event: thread_end, argument: running,
         has: [{kind: [target, target_data], nowait: true}],
         with: [{event: [target, target_emi]}, {event: masked}]}
    aftermath: ["threads.*", parallel.implicit-task-pairs, "sync.*pairs", tasks.lifetime]
    seen: [19, 20, 21, 22, 23]
    not_seen: [17, 18, Intel]
  - id: clang/implicit-task-end
    title: An implicit task's end keeps the arguments of its begin
    owner: runtime
    requirement: parallel.end-arguments
    callbacks: [implicit_task]
    constructs: [parallel regions]
    signatures:
      - {requirement: [parallel.end-arguments, parallel.end-index]}
    seen_with: [clang 23]
    seen: [9, 10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
  - id: clang/lone-barrier
    title: A team of one thread has no closing barrier
    owner: runtime
    requirement: sync.lone-barrier
    callbacks: [sync_region, sync_region_wait]
    constructs: [serialized regions]
    signatures:
      - {requirement: sync.lone-barrier, rule: missing-event}
    seen: [9, 10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
  - id: clang/no-team-flag
    title: A parallel region lacks `ompt_parallel_team`
    owner: runtime
    requirement: parallel.region
    callbacks: [parallel_begin, parallel_end]
    constructs: [parallel regions]
    ordinary: true
    signatures:
      - {requirement: "parallel.*", event: "parallel_*", argument: flags,
         found: [ompt_parallel_invoker_program, ompt_parallel_invoker_runtime]}
    seen: [9]
    not_seen: [10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
  - id: clang/atomic
    title: '`atomic` has no mutex events'
    owner: compiler
    requirement: locks.atomic
    callbacks: [mutex_acquire, mutex_acquired, mutex_released]
    constructs: [atomic]
    signatures:
      - {requirement: locks.atomic, rule: missing-event}
    seen_with: [clang 23]
    seen: [9, 10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
  - id: clang/test-lock
    title: '`omp_test_lock` is reported as `omp_set_lock`'
    owner: runtime
    requirement: locks.test
    callbacks: [mutex_acquire, mutex_acquired]
    constructs: [omp_test_lock]
    ordinary: true
    signatures:
      - {requirement: locks.test, argument: kind, found: [ompt_mutex_lock, ompt_mutex_nest_lock]}
      - {requirement: locks.acquire-first, problem: no-later, step: {kind: [failed_test, lock]},
         without: [{kind: [ompt_mutex_test_lock, ompt_mutex_test_nest_lock]}]}
    seen: [9, 10, 12, 14, 15, 16]
    not_seen: [17, 18, 19, 20, 21, 22, 23, Intel]
  - id: clang/one-team
    title: A league of one team gives its task another region
    owner: runtime
    requirement: parallel.league-region
    callbacks: [implicit_task]
    constructs: [teams]
    signatures:
      - {requirement: parallel.league-region,
         with: [{event: parallel_begin, flags: {has: [ompt_parallel_league]}}]}
      - {requirement: frames.enter-cleared, event: parallel_end, kind: "*league"}
    aftermath: ["*.binding", "parallel.*"]
    reports:
      - https://github.com/llvm/llvm-project/issues/64734
    seen_with: [clang 23]
    seen: [10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
    not_seen: [9]
  - id: clang/one-team-stale-data
    title: A league of one team starts with an earlier task's data
    owner: runtime
    requirement: tool.fresh-data
    callbacks: [implicit_task]
    constructs: [teams]
    compilers: [clang, flang]
    signatures:
      - {requirement: tool.fresh-data, kind: "ompt_task_initial*",
         with: [{event: parallel_begin, flags: {has: [ompt_parallel_league]}}]}
    seen: [10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
  - id: clang/league-hidden-task
    title: In a league, events name a task and a region that never began
    owner: runtime
    requirement: worksharing.binding
    callbacks: [work, dispatch, parallel_begin, parallel_end]
    constructs: [teams]
    signatures:
      - {requirement: ["*.binding", parallel.encountering-task], found: "0", within: [league]}
      - {requirement: inquiry.tasks, found: data-none, within: [league]}
    seen: [Intel]
    not_seen: [9, 10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23]
  - id: clang/copyprivate-barrier
    title: '`single copyprivate` ends with a barrier of the wrong kind'
    owner: both
    requirement: sync.workshare-barrier
    callbacks: [sync_region, sync_region_wait]
    constructs: [single copyprivate]
    signatures:
      - {requirement: sync.workshare-barrier, rule: missing-event, step: {copyprivate: true}}
    seen_with: [clang 23]
    seen: [9, 10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
  - id: clang/task-reduction
    title: A task reduction has no events
    owner: runtime
    requirement: worksharing.reduction
    callbacks: [reduction]
    constructs: [task reductions]
    signatures:
      - {requirement: worksharing.reduction, problem: no-reduction,
         step: {kind: [taskgroup, taskloop]}}
      - {requirement: worksharing.reduction, problem: no-reduction, step: {task_modifier: true}}
    seen_with: [clang 23]
    seen: [10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
  - id: clang/hierarchical-reduction
    title: A reduction in the hierarchical barrier has no events
    owner: runtime
    requirement: worksharing.reduction
    callbacks: [reduction]
    constructs: [the hierarchical barrier]
    compilers: [clang, flang]
    signatures:
      - {requirement: worksharing.reduction, problem: no-reduction,
         has: [{reduction_barrier: "hierarchical,hierarchical"}]}
    seen: [10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
  - id: clang/control-tool-first
    title: '`omp_control_tool` as the first call finds no tool'
    owner: runtime
    requirement: tool.control
    callbacks: [control_tool]
    constructs: [start-up]
    signatures:
      - {requirement: [tool.control, start.control-result], step: {kind: control_tool},
         has: [{kind: scenario, cold: true}]}
    reports:
      - https://github.com/llvm/llvm-project/issues/112924
    seen_with: [clang 23]
    seen: [9, 10, 12, 14, 15, 16, 17, 18, 19, 20, 21]
    not_seen: [22, 23, Intel]
  - id: clang/first-routine
    title: Some routines return before the tool has started
    owner: runtime
    requirement: start.before-routine
    callbacks: [thread_begin]
    constructs: [start-up]
    signatures:
      - {requirement: start.before-routine, step: {kind: routine}}
    seen_with: [clang 23]
    seen: [9, 10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
  - id: clang/first-flush
    title: '`flush` as the first construct has no event'
    owner: runtime
    requirement: threads.flush
    callbacks: [flush]
    constructs: [start-up]
    signatures:
      - {requirement: threads.flush, rule: missing-event, has: [{kind: scenario, cold: true}]}
    seen_with: [clang 23]
    seen: [9, 10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
  - id: clang/device-count
    title: '`ompt_get_num_devices` always answers 1'
    owner: runtime
    requirement: inquiry.devices
    callbacks: []
    constructs: [any call]
    signatures:
      - {requirement: [inquiry.devices, start.device-number]}
    reports:
      - https://github.com/llvm/llvm-project/issues/134451
      - https://github.com/llvm/llvm-project/issues/196829
    seen_with: [clang 23]
    seen: [9, 10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22]
    not_seen: [23, Intel]
  - id: clang/preview-version
    title: '`ompt_start_tool` is told of an OpenMP version from before OMPT'
    owner: runtime
    requirement: start.version
    callbacks: []
    constructs: [start-up]
    signatures:
      - {requirement: start.version, argument: omp_version}
    seen: [9, 10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23]
    not_seen: [Intel]
  - id: clang/both-forms
    title: Both forms of a device callback are promised
    owner: runtime
    legal: true
    requirement: start.both-forms
    callbacks: [target, target_data_op, target_submit]
    constructs: [both forms of one callback]
    signatures:
      - {requirement: start.both-forms}
    reports:
      - https://github.com/llvm/llvm-project/issues/213697
    seen_with: [clang 23]
    seen: [17, 18, 19, 20, 21, 22, 23, Intel]
  - id: clang/mandatory-callbacks
    title: A callback that every runtime must have is refused
    owner: runtime
    requirement: start.mandatory-callbacks
    callbacks: [device_unload]
    constructs: [registration]
    signatures:
      - {requirement: start.mandatory-callbacks, event: ["device_*", "target*"]}
    seen_with: [clang 23]
    seen: [9, 10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23]
    not_seen: [Intel]
  - id: clang/get-callback
    title: '`ompt_get_callback` finds nothing in the initializer'
    owner: runtime
    requirement: inquiry.get-callback
    callbacks: []
    constructs: [the initializer]
    signatures:
      - {requirement: inquiry.get-callback, argument: "the result in the initializer*"}
    seen_with: [clang 23]
    seen: [9, 10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
  - id: clang/partition-overrun
    title: '`ompt_get_partition_place_nums` writes past a small array'
    owner: runtime
    requirement: inquiry.places
    callbacks: []
    constructs: [a small array]
    signatures:
      - {requirement: inquiry.places, entry: ompt_get_partition_place_nums,
         argument: "whether it wrote past*"}
    seen_with: [clang 23]
    seen: [9, 10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
  - id: clang/foreign-thread
    title: A thread outside OpenMP is said to work
    owner: runtime
    requirement: inquiry.foreign-thread
    callbacks: []
    constructs: [threads outside OpenMP]
    signatures:
      - {requirement: inquiry.foreign-thread, entry: ompt_get_state}
    seen_with: [clang 23]
    seen: [9, 10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
  - id: clang/taskloop-address
    title: A taskloop's return address lies in the runtime
    owner: runtime
    requirement: addresses.not-in-runtime
    callbacks: [work, task_create]
    constructs: [taskloop]
    ordinary: true
    signatures:
      - {requirement: addresses.not-in-runtime, kind: ompt_work_taskloop}
      - {requirement: addresses.not-in-runtime, event: task_create, step: {kind: taskloop},
         with: [{event: work, work_type: ompt_work_taskloop}]}
    reports:
      - https://github.com/llvm/llvm-project/issues/92423
    seen_with: [clang 23]
    seen: [12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
    not_seen: [9, 10]
  - id: clang/cancel-barrier-address
    title: A cancellable barrier's return address lies in the runtime
    owner: runtime
    requirement: addresses.not-in-runtime
    callbacks: [sync_region, sync_region_wait]
    constructs: [cancellation]
    compilers: [clang, flang]
    signatures:
      - {requirement: addresses.not-in-runtime,
         kind: ["*_implicit_workshare", "*_implicit", "*_explicit"],
         has: [{kind: [cancel, cancellation_point]}]}
      - {requirement: frames.boundary, kind: ["*_implicit_workshare", "*_implicit", "*_explicit"],
         argument: enter_frame, has: [{kind: [cancel, cancellation_point]}]}
    seen_with: [clang 23]
    seen: [9, 10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
  - id: clang/task-modifier-address
    title: A `task` reduction begins a taskgroup whose return address lies in the runtime
    owner: runtime
    requirement: addresses.not-in-runtime
    callbacks: [sync_region]
    constructs: [task reductions]
    compilers: [clang, flang]
    signatures:
      - {requirement: addresses.not-in-runtime, kind: ompt_sync_region_taskgroup,
         step: {task_modifier: true}}
    seen_with: [clang 23]
    seen: [9, 10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
  - id: clang/taskgroup-enter-frame
    title: A task that waits at the end of a taskgroup has no `enter_frame`
    owner: runtime
    requirement: frames.enter-set
    callbacks: []
    constructs: [taskgroup, taskloop]
    ordinary: true
    erratic: true
    signatures:
      - {requirement: frames.enter-set, level: ancestor, kind: ompt_sync_region_taskgroup}
    seen_with: [clang 23]
    seen: [14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
  - id: clang/taskloop-frames
    title: A taskloop leaves its frames deep in the runtime, or unset
    owner: runtime
    requirement: frames.order
    callbacks: []
    constructs: [taskloop]
    ordinary: true
    signatures:
      - {requirement: [frames.order, frames.enter-set, frames.boundary, frames.enter-in-runtime],
         event: task_create, step: {kind: taskloop},
         with: [{event: work, work_type: ompt_work_taskloop}]}
    seen: [9, 10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
  - id: clang/stale-enter-frame
    title: '`enter_frame` stays set after a task with dependences'
    owner: runtime
    requirement: frames.enter-cleared
    callbacks: []
    constructs: [task dependences]
    ordinary: true
    signatures:
      - {requirement: frames.enter-cleared, within: [explicit], with: [{event: dependences}]}
      # Without a scenario's marks, it shows only in the task's callbacks.
      - {requirement: frames.order, argument: exit_frame, level: current, within: [explicit],
         with: [{event: dependences}]}
    aftermath: [frames.order, frames.boundary]
    seen_with: [clang 23]
    seen: [9, 10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
  - id: clang/serialized-enter-frame
    title: '`enter_frame` stays set after a serialized region'
    owner: runtime
    requirement: frames.enter-cleared
    callbacks: []
    constructs: [serialized regions]
    ordinary: true
    signatures:
      - {requirement: frames.enter-cleared, event: parallel_end, kind: "*invoker_program*"}
    aftermath: [frames.enter-cleared, frames.order, frames.enter-set]
    seen: [9, 10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
  - id: clang/serialized-exit-frame
    title: A serialized region's `exit_frame` has returned
    owner: runtime
    requirement: frames.order
    callbacks: []
    constructs: [serialized regions]
    ordinary: true
    erratic: true
    signatures:
      - {requirement: [frames.order, frames.boundary], argument: exit_frame,
         within: [implicit, alone], outside: [league-region]}
      - {requirement: [frames.order, frames.boundary], event: parallel_begin,
         kind: "*invoker_program*", argument: enter_frame}
      - {requirement: frames.owner-flag, found: "runtime*", within: [alone],
         has: [{kind: parallel, if: false}],
         with: [{event: parallel_begin, flags: {has: [ompt_parallel_invoker_program]}}]}
    seen_with: [clang 23]
    seen: [9, 10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
  - id: clang/unset-frame-flags
    title: The frame flags of initial tasks and serialized regions are never set
    owner: runtime
    requirement: frames.owner-flag
    callbacks: []
    constructs: [serialized regions, teams]
    ordinary: true
    erratic: true
    signatures:
      - {requirement: [frames.owner-flag, frames.kind-flag], within: [alone], outside: [explicit]}
      - {requirement: [frames.owner-flag, frames.kind-flag], within: [in-league],
         outside: [explicit]}
      - {requirement: [frames.owner-flag, frames.kind-flag], within: [in-serialized],
         outside: [explicit]}
    seen: [9, 10, 12, 14, 15, 16, 17, 18, 19, 20]
    not_seen: [21, 22, 23, Intel]
  - id: clang/league-ancestors
    title: In a league, the entry points describe the runtime's own region
    owner: runtime
    requirement: inquiry.task-details
    callbacks: []
    constructs: [teams]
    signatures:
      - {requirement: [inquiry.task-details, frames.enter-set, frames.exit-set, frames.enter-in-runtime],
         within: [league]}
      - {requirement: [frames.exit-set, frames.order], argument: exit_frame,
         within: [in-league, alone]}
      - {requirement: inquiry.regions, argument: team_size, within: [in-league]}
      - {requirement: tool.inquiry, found: "0", within: [in-league]}
      # For a reduction of `teams`, the thread is put back into the league's team.
      - {requirement: inquiry.task-details,
         kind: &reducing [ompt_sync_region_reduction, ompt_sync_region_barrier_implementation],
         with: [{event: parallel_begin, flags: {has: [ompt_parallel_league]}}]}
      - {requirement: [inquiry.regions, sync.binding], argument: parallel_data, kind: *reducing,
         within: [league-region]}
      - {requirement: [frames.enter-set, frames.enter-in-runtime], event: parallel_begin,
         kind: "*league", within: [explicit]}
      - {requirement: inquiry.tasks, level: ancestor, found: another-task, within: [league]}
      - {requirement: frames.order, argument: enter_frame, within: [league-region]}
    seen_with: [clang 23]
    seen: [10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
    not_seen: [9]
  - id: clang/undeferred-task-info
    title: '`ompt_get_task_info` names an undeferred task too early'
    owner: runtime
    requirement: inquiry.tasks
    callbacks: [task_create]
    constructs: [undeferred tasks]
    ordinary: true
    signatures:
      - {requirement: [inquiry.tasks, inquiry.no-fault], event: task_create,
         kind: "*ompt_task_undeferred*"}
    seen_with: [clang 23]
    seen: [9, 10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
  - id: clang/undeferred-frame-pointer
    title: An undeferred task's frames are whatever the frame pointer's register holds
    owner: runtime
    requirement: frames.enter-set
    callbacks: [task_create]
    constructs: [undeferred tasks]
    compilers: [clang, flang]
    ordinary: true
    erratic: true
    signatures:
      - {requirement: [frames.enter-set, frames.order], event: task_create,
         kind: "*ompt_task_undeferred*", has: [{optimize: [1, 2, 3]}], step: {kind: task}}
      - {requirement: [frames.exit-set, frames.order], argument: exit_frame, within: [undeferred],
         has: [{optimize: [1, 2, 3]}]}
    seen: [9, 10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
  - id: clang/stale-ancestor
    title: A worker names the task that met an earlier region as its ancestor
    owner: runtime
    requirement: inquiry.tasks
    callbacks: []
    constructs: [parallel regions in tasks]
    signatures:
      - {requirement: inquiry.tasks, level: ancestor, found: another-task,
         has: [[{kind: [task, taskloop]}, {kind: parallel}]], with: [{event: task_create}],
         without: [{event: task_create, flags: {has: [ompt_task_untied]}}]}
    seen: [9, 10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
  - id: clang/device-lookup
    title: A device offers a lookup that lacks the tracing entry points
    owner: offload
    requirement: target.tracing-entry-points
    callbacks: [device_initialize]
    constructs: [target]
    signatures:
      - {requirement: target.tracing-entry-points}
    seen: [17, 18, 19, 20, 21, 22, 23, Intel]
  - id: clang/offload-not-connected
    title: The offload library does not find the runtime, so devices have no events
    owner: installation
    requirement: target.connected
    callbacks: [target_emi, target_data_op_emi, target_submit_emi, device_initialize]
    constructs: [target]
    ordinary: true
    signatures:
      - {requirement: target.connected}
    aftermath: ["target.*", "parallel.masked*"]
    seen: []
    not_seen: [17, 18, 19, 20, 21, 22, 23, Intel]
  - id: clang/taskwait-state
    title: A thread that waits for tasks is said to work
    owner: runtime
    requirement: states.waiting
    callbacks: []
    constructs: [taskwait, taskgroup]
    ordinary: true
    signatures:
      - {requirement: states.waiting, kind: [ompt_sync_region_taskwait, ompt_sync_region_taskgroup],
         found: "ompt_state_work_*"}
    seen_with: [clang 23]
    seen: [9, 10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
  - id: clang/critical-state
    title: A thread that waits for `critical` is said to wait for a lock
    owner: runtime
    requirement: states.specific-wait
    callbacks: []
    constructs: [critical]
    signatures:
      - {requirement: states.specific-wait, kind: [ompt_mutex_critical, ompt_mutex_atomic]}
    seen_with: [clang 23]
    seen: [9, 10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
  - id: clang/hinted-critical-state
    title: A thread that waits for `critical` with a hint is said to work
    owner: runtime
    requirement: states.waiting
    callbacks: []
    constructs: [critical with a hint]
    signatures:
      - {requirement: states.waiting, kind: ompt_mutex_critical}
    seen: [14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
  - id: clang/league-state
    title: A thread that works in a league is said to be in overhead
    owner: runtime
    requirement: states.working
    callbacks: []
    constructs: [teams]
    signatures:
      - {requirement: states.working, found: ompt_state_overhead, within: [in-league]}
    seen: [10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
    not_seen: [9]
  - id: clang/league-extra-region
    title: Each team of a league reports a parallel region that the program lacks
    owner: runtime
    requirement: parallel.league-only
    callbacks: [parallel_begin, parallel_end, implicit_task]
    constructs: [teams]
    reports: [https://github.com/llvm/llvm-project/issues/78425]
    legal: true
    signatures:
      - {requirement: parallel.league-only}
      - {requirement: addresses.given, event: "parallel_*", within: [league]}
    seen: [10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23]
    not_seen: [9, Intel]
  - id: clang/league-task-flag
    title: A league's initial tasks lack `ompt_task_implicit`
    owner: runtime
    requirement: parallel.league-implicit-flag
    callbacks: [implicit_task]
    constructs: [teams]
    signatures:
      - {requirement: parallel.league-implicit-flag}
    seen: [10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
    not_seen: [9]
  - id: clang/old-barrier-kinds
    title: Implicit barriers have the kind that OpenMP 5.1 replaced
    owner: runtime
    requirement: sync.parallel-barrier
    callbacks: [sync_region, sync_region_wait]
    constructs: [parallel regions, loops]
    signatures:
      - {requirement: ["sync.*", parallel.league, tool.enumerators], argument: kind,
         found: [ompt_sync_region_barrier_implicit, ompt_sync_region_barrier]}
    seen: [9, 10, 12, 14, 15, 16, 17, 18]
    not_seen: [19, 20, 21, 22, 23, Intel]
  - id: clang/closing-barrier-address
    title: A worker's closing barrier has no return address
    owner: runtime
    requirement: addresses.given
    callbacks: [sync_region, sync_region_wait]
    constructs: [parallel regions]
    legal: true
    signatures:
      - {requirement: addresses.given,
         kind: [ompt_sync_region_barrier_implicit, "*_implicit_parallel", "*_teams"],
         step: {kind: [parallel, teams, scenario]}}
    seen: [9, 10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
  - id: clang/missing-addresses
    title: Some events have no return address
    owner: runtime
    requirement: addresses.given
    callbacks: [reduction, mutex_released, parallel_end, cancel]
    constructs: [reductions, critical, serialized regions]
    legal: true
    signatures:
      - {requirement: addresses.given, event: reduction}
      - {requirement: addresses.given, event: mutex_released, kind: ompt_mutex_critical}
      - {requirement: addresses.given, event: parallel_end, kind: "*invoker_program*"}
      - {requirement: addresses.given, event: cancel, kind: "*discarded_task"}
    seen: [9, 10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
  - id: clang/no-enter-frame
    title: Most calls into the runtime set no `enter_frame`
    owner: runtime
    requirement: frames.enter-in-runtime
    callbacks: []
    constructs: [loops, locks, critical, taskgroup]
    legal: true
    signatures:
      - {requirement: frames.enter-in-runtime,
         event: [work, dispatch, masked, "mutex_*", "lock_*", nest_lock, reduction]}
      - {requirement: frames.enter-in-runtime, event: [cancel, flush, error]}
      - {requirement: frames.enter-in-runtime, event: dependences, step: {kind: doacross}}
      - {requirement: frames.enter-in-runtime, kind: ompt_sync_region_taskgroup}
    seen: [9, 10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
  - id: clang/serial-state
    title: Serial and parallel work are mixed up
    owner: runtime
    requirement: states.serial-or-parallel
    callbacks: []
    constructs: [serialized regions, tasks]
    legal: true
    signatures:
      - {requirement: states.serial-or-parallel, within: [alone]}
    seen: [9, 10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
  - id: clang/lock-wait-id
    title: A waiting thread has another wait id than the lock's events
    owner: runtime
    requirement: states.same-wait-id
    callbacks: []
    constructs: [locks]
    legal: true
    signatures:
      - {requirement: states.same-wait-id, kind: [ompt_mutex_lock, ompt_mutex_nest_lock]}
    seen: [9, 10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
  - id: gcc/zero-trip-taskloop
    title: An empty taskloop with a stride runs its body
    owner: runtime
    requirement: run.result
    callbacks: []
    constructs: [empty taskloops]
    compilers: [gcc]
    without_tool: true
    signatures:
      - {requirement: ["run.*", worksharing.count], step: {kind: taskloop, count: 0},
         only: scenarios}
    seen_with: [gcc 16]
    seen: [9, 10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
  - id: gcc/downward-taskloop
    title: A taskloop that counts down runs an iteration too many
    owner: runtime
    requirement: run.result
    callbacks: []
    constructs: [taskloops that count down]
    compilers: [gcc]
    without_tool: true
    ordinary: true
    signatures:
      - {requirement: run.result, step: {kind: taskloop, down: true}}
    seen_with: [gcc 16]
    seen: [12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
    not_seen: [9, 10]
  - id: gcc/cancel-outlives-region
    title: In a league, cancellation outlives its region
    owner: runtime
    requirement: run.result
    callbacks: []
    constructs: [cancellation]
    compilers: [gcc]
    without_tool: true
    signatures:
      - {requirement: [run.result, cancel.discarded],
         has: [[{kind: teams}, {kind: parallel, cancelled: true}]], only: scenarios}
    seen_with: [gcc 16]
    seen: [12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
  - id: gcc/cancel-reaches-outer-region
    title: Cancelling a serialized region discards tasks of the one around it
    owner: runtime
    requirement: run.result
    callbacks: []
    constructs: [cancellation]
    compilers: [gcc]
    without_tool: true
    signatures:
      - {requirement: [run.result, cancel.discarded],
         has: [[{kind: parallel}, {kind: parallel, cancelled: true}]], only: scenarios}
    seen_with: [gcc 16]
    seen: [9, 10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
  - id: gcc/doacross-one-thread
    title: A doacross loop of one thread crashes
    owner: runtime
    requirement: run.no-crash
    callbacks: []
    constructs: [doacross loops of one thread]
    compilers: [gcc]
    without_tool: true
    signatures:
      - {requirement: run.no-crash, step: {kind: doacross}}
    seen_with: [gcc 16]
    seen: [9, 10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
  - id: gcc/undeferred-untied
    title: An undeferred untied task crashes when it waits for tasks
    owner: runtime
    requirement: run.no-crash
    callbacks: []
    constructs: [untied tasks]
    compilers: [gcc]
    without_tool: true
    signatures:
      - {requirement: run.no-crash,
         inside: [{kind: [task, taskloop], untied: true, undeferred: true}]}
    seen_with: [gcc 16]
    seen: [9, 10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
  - id: gcc/hang-after-cancel
    title: The region after a cancelled loop hangs
    owner: runtime
    requirement: run.no-hang
    callbacks: []
    constructs: [cancellation]
    compilers: [gcc]
    without_tool: true
    erratic: true
    signatures:
      - {requirement: run.no-hang, has: [{kind: [loop, sections], cancelled: true}]}
    seen_with: [gcc 16]
    seen: [12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
  - id: gcc/race-cancel-after-barrier
    title: '`cancel parallel` just after a barrier strands a thread'
    owner: runtime
    requirement: parallel.implicit-task
    callbacks: [implicit_task]
    constructs: [cancellation]
    compilers: [gcc]
    race: true
    signatures:
      - {requirement: ["parallel.implicit-task*", run.no-hang], rule: [missing-event, hang],
         has: [{kind: parallel, cancelled: true}],
         with: [{event: cancel, flags: {has: [ompt_cancel_parallel]}}]}
    aftermath: ["sync.*", "cancel.*", "*.lifetime"]
    seen_with: [gcc 16]
    seen: [9, 10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
  - id: gcc/taskloop-before-cancel
    title: Threads leave a cancellable region after a taskloop
    owner: compiler
    requirement: cancel.detected
    callbacks: [cancel]
    constructs: [cancellation]
    compilers: [gcc]
    erratic: true
    signatures:
      - {requirement: cancel.detected, step: {kind: taskloop}}
    seen_with: [gcc 16]
    seen: [9, 10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
  - id: gcc/inline-constructs
    title: Constructs that gcc compiles inline have no events
    owner: compiler
    requirement: worksharing.loop
    callbacks: [work, dispatch, masked, flush, reduction]
    constructs: [static loops, distribute, masked, flush, reductions]
    compilers: [gcc]
    ordinary: true
    signatures:
      - {requirement: [parallel.masked, threads.flush, worksharing.distribute, worksharing.reduction],
         rule: missing-event}
      - {requirement: [worksharing.loop, worksharing.chunks], rule: [missing-event, work-coverage],
         found: ["", no-parts], step: {schedule: [static, auto, null]}, only: scenarios}
      - {requirement: worksharing.distribute-chunks}
    seen_with: [gcc 16]
    seen: [9, 10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
  - id: gcc/barrier-kind
    title: Explicit and worksharing barriers are reported as the implementation's
    owner: both
    requirement: sync.barrier
    callbacks: [sync_region, sync_region_wait]
    constructs: [barriers, loops, sections, single]
    compilers: [gcc]
    ordinary: true
    signatures:
      - {requirement: [sync.barrier, sync.workshare-barrier], rule: missing-event}
    seen_with: [gcc 16]
    seen: [9, 10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
  - id: gcc/sections-as-loop
    title: '`sections` is reported as a loop'
    owner: runtime
    requirement: worksharing.sections
    callbacks: [work, dispatch]
    constructs: [sections]
    compilers: [gcc]
    ordinary: true
    signatures:
      - {requirement: [worksharing.sections, worksharing.section-dispatch],
         argument: [work_type, kind]}
      - {requirement: worksharing.chunks, found: from-one, step: {kind: [sections, parallel]}}
    seen_with: [gcc 16]
    seen: [9, 10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
  - id: gcc/chunks-by-index
    title: Chunks are given in values of the loop variable
    owner: runtime
    requirement: worksharing.chunks
    callbacks: [dispatch]
    constructs: [loops with a stride]
    compilers: [gcc]
    ordinary: true
    signatures:
      - {requirement: worksharing.chunks, found: [some-parts, from-one]}
    seen_with: [gcc 16]
    seen: [15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
  - id: gcc/single-end
    title: The executor of `single` never ends
    owner: both
    requirement: worksharing.single
    callbacks: [work]
    constructs: [single]
    compilers: [gcc]
    ordinary: true
    signatures:
      - {requirement: [worksharing.single, worksharing.pairs], rule: missing-event,
         kind: ompt_work_single_executor, endpoint: end}
    seen_with: [gcc 16]
    seen: [9, 10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
  - id: gcc/copyprivate-events
    title: '`single copyprivate` has no `work` events'
    owner: runtime
    requirement: worksharing.single
    callbacks: [work]
    constructs: [single copyprivate]
    compilers: [gcc]
    signatures:
      - {requirement: worksharing.single, rule: missing-event, step: {copyprivate: true}}
    seen: [9, 10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
  - id: gcc/nested-serialized
    title: The middle of three serialized regions ends as the outer one
    owner: runtime
    requirement: parallel.pairs
    callbacks: [parallel_end, implicit_task]
    constructs: [nested serialized regions]
    compilers: [gcc]
    signatures:
      - {requirement: parallel.implicit-task-pairs, argument: task_data,
         within: [in-serialized, nested], outside: [in-league]}
    aftermath: ["parallel.*", "*.binding", "tasks.*", "inquiry.*", "frames.*", "tool.*", sync.barrier-holds]
    seen_with: [gcc 16]
    seen: [16, 17, 18, 19, 20, 21, 22, 23, Intel]
    not_seen: [9, 10, 12, 14, 15]
  - id: gcc/league-ids
    title: A serialized region in a league takes over the league's ids
    owner: runtime
    requirement: parallel.pairs
    callbacks: [parallel_begin, parallel_end, implicit_task]
    constructs: [teams]
    compilers: [gcc]
    signatures:
      - {requirement: tool.fresh-data, kind: ompt_task_implicit,
         with: [{event: parallel_begin, flags: {has: [ompt_parallel_league]}}]}
      - {requirement: parallel.lifetime, found: absent, event: implicit_task,
         with: [{event: parallel_begin, flags: {has: [ompt_parallel_league]}}]}
      - {requirement: [parallel.pairs, parallel.implicit-task-pairs],
         argument: [parallel_data, task_data], within: [in-league]}
      - {requirement: tool.fresh-data, kind: ompt_task_implicit, inside: [{kind: teams}],
         only: scenarios}
    aftermath: ["parallel.*", "*.binding", "tasks.*", "inquiry.*", "frames.*", "tool.*", sync.barrier-holds]
    seen_with: [gcc 16]
    seen: [12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
  - id: gcc/league-stale-data
    title: A league's initial task starts with an earlier task's data
    owner: runtime
    requirement: tool.fresh-data
    callbacks: [implicit_task]
    constructs: [teams]
    compilers: [gcc]
    signatures:
      - {requirement: tool.fresh-data, kind: "ompt_task_initial*",
         with: [{event: parallel_begin, flags: {has: [ompt_parallel_league]}}]}
    seen_with: [gcc 16]
    seen: [12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
  - id: gcc/barrier-after-league
    title: The region after a league ends with a teams barrier
    owner: runtime
    requirement: sync.parallel-barrier
    callbacks: [sync_region, sync_region_wait]
    constructs: [teams]
    compilers: [gcc]
    signatures:
      - {requirement: sync.parallel-barrier, found: ompt_sync_region_barrier_teams}
      - {requirement: sync.barrier-holds, kind: ompt_sync_region_barrier_implicit_parallel,
         with: [{event: parallel_begin, flags: {has: [ompt_parallel_league]}}]}
    seen_with: [gcc 16]
    seen: [19, 20, 21, 22, 23, Intel]
    not_seen: [12, 14, 15, 16, 17, 18]
  - id: gcc/invoker
    title: The program is said to call a region's code
    owner: runtime
    requirement: inquiry.invoker
    callbacks: [parallel_begin]
    constructs: [parallel regions]
    compilers: [gcc]
    ordinary: true
    signatures:
      - {requirement: inquiry.invoker}
    seen_with: [gcc 16]
    seen: [9, 10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
  - id: gcc/runtime-addresses
    title: Some return addresses lie in the runtime
    owner: runtime
    requirement: addresses.not-in-runtime
    callbacks: [cancel, work, sync_region]
    constructs: [sections, ordered loops, cancellation]
    compilers: [gcc]
    ordinary: true
    signatures:
      - {requirement: addresses.not-in-runtime, event: cancel}
      - {requirement: addresses.not-in-runtime, event: work, kind: "ompt_work_loop*", endpoint: end}
      - {requirement: addresses.not-in-runtime, kind: ompt_sync_region_taskgroup,
         step: {task_modifier: true}}
    seen: [9, 10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
  - id: gcc/critical-address
    title: The end of `critical` has another thread's return address
    owner: runtime
    requirement: addresses.in-construct
    callbacks: [mutex_released]
    constructs: [critical]
    compilers: [gcc]
    ordinary: true
    race: true
    signatures:
      - {requirement: addresses.in-construct, event: mutex_released, kind: ompt_mutex_critical}
    seen: [10, 12, 14, 15, 16, 17, 18, 19, 20, 21]
    not_seen: [9, 22, 23, Intel]
  - id: gcc/stale-task-address
    title: A task that runs in the closing barrier creates tasks with the region's return address
    owner: runtime
    requirement: addresses.in-construct
    callbacks: [task_create]
    constructs: [tasks]
    compilers: [gcc]
    erratic: true
    signatures:
      - {requirement: addresses.in-construct, event: task_create, within: [explicit]}
    seen: [9, 10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
  - id: gcc/missing-addresses
    title: Loops and their barriers have no return address
    owner: runtime
    requirement: addresses.given
    callbacks: [work, sync_region, sync_region_wait]
    constructs: [loops, sections]
    compilers: [gcc]
    legal: true
    signatures:
      - {requirement: addresses.given, kind: ompt_sync_region_barrier_implementation,
         step: {kind: [loop, sections]}}
      - {requirement: addresses.given, event: work, kind: "ompt_work_loop*", endpoint: begin}
      - {requirement: addresses.given, event: parallel_end, has: [{kind: teams}],
         with: [{event: parallel_begin, flags: {has: [ompt_parallel_league]}}]}
    seen: [12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
    not_seen: [10]
  - id: gcc/task-modifier-frame
    title: A region with a `task` reduction begins without the encountering task's frame
    owner: runtime
    requirement: frames.enter-set
    callbacks: [parallel_begin]
    constructs: [task reductions]
    compilers: [gcc]
    signatures:
      - {requirement: frames.enter-set, event: parallel_begin, inside: [{task_modifier: true}],
         outside: [in-league]}
      - {requirement: [addresses.given, frames.enter-in-runtime], event: parallel_begin,
         step: {task_modifier: true}}
    seen_with: [gcc 16]
    seen: [14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
  - id: gcc/unset-exit-frame
    title: An implicit task runs without an `exit_frame`
    owner: runtime
    requirement: frames.exit-set
    callbacks: []
    constructs: [combined parallel loops, serialized regions]
    compilers: [gcc]
    ordinary: true
    erratic: true
    signatures:
      - {requirement: frames.exit-set, found: unset, within: [implicit, alone]}
      - {requirement: frames.exit-set, found: unset, within: [implicit],
         has: [{combined: [loop, sections]}]}
    seen: [9, 10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
  - id: gcc/inner-frames
    title: A waiting task's `enter_frame` lies deep in the runtime
    owner: runtime
    requirement: frames.boundary
    callbacks: []
    constructs: [taskwait, task dependences]
    compilers: [gcc]
    erratic: true
    legal: true
    signatures:
      - {requirement: frames.boundary, argument: enter_frame, has: [{kind: [taskwait, task]}]}
      - {requirement: frames.boundary, argument: exit_frame, event: [work, sync_region],
         endpoint: begin}
    seen: [12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
    not_seen: [9, 10]
  - id: flang/chunks-from-one
    title: Fortran's chunks are counted from 1
    owner: both
    requirement: worksharing.chunks
    callbacks: [dispatch]
    constructs: [loops]
    compilers: [flang]
    ordinary: true
    signatures:
      - {requirement: worksharing.chunks, found: [from-one, some-parts]}
    seen: [15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
  - id: flang/sections-as-loop
    title: '`sections` is reported as a static loop'
    owner: compiler
    requirement: worksharing.sections
    callbacks: [work, dispatch]
    constructs: [sections]
    compilers: [flang]
    ordinary: true
    signatures:
      - {requirement: [worksharing.sections, worksharing.section-dispatch]}
    seen: [9, 10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
  - id: flang/workshare-as-single
    title: '`workshare` is reported as `single`'
    owner: compiler
    requirement: worksharing.workshare
    callbacks: [work]
    constructs: [workshare]
    compilers: [flang]
    ordinary: true
    signatures:
      - {requirement: worksharing.workshare}
    seen: [9, 10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
  - id: flang/reduction-barrier
    title: A loop's reduction adds a barrier of the wrong kind
    owner: compiler
    requirement: sync.extra-barrier
    callbacks: [sync_region, sync_region_wait]
    constructs: [loops with a reduction]
    compilers: [flang]
    ordinary: true
    signatures:
      - {requirement: sync.extra-barrier, step: {reduction: true}}
    seen: [9, 10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
  - id: flang/loop-kind
    title: The runtime warns that it cannot tell a static loop's kind
    owner: compiler
    requirement: run.no-warning
    callbacks: [work]
    constructs: [static loops, sections]
    compilers: [flang]
    ordinary: true
    signatures:
      - {requirement: run.no-warning}
    reports:
      - https://github.com/llvm/llvm-project/issues/112545
    seen: [9, 10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, Intel]
  - id: flang/invoker
    title: The program is said to call a serialized region's code
    owner: runtime
    requirement: inquiry.invoker
    callbacks: [parallel_begin]
    constructs: [serialized regions]
    compilers: [flang]
    signatures:
      - {requirement: inquiry.invoker, within: [serialized]}
    seen: [16, 17, 18, 19, 20, 21, 22, 23, Intel]
