# For each requirement, a trace that breaks it. `model` names a scenario whose ideal trace is
# spoiled, and `run` one that runs on LLVM's runtime 19. Each record that `at` selects has values
# `set`, is followed by those in `add`, or is dropped, repeated or delayed to the end.
# With `same`, all get the first one's value of that argument.
# Without `at`, the runtime breaks the requirement by itself. between/device_defects.yaml has the rest.
# Nested regions are reported as the outer one's missing end.
addresses.given: {run: inquiry/masked-filter}
addresses.in-construct: {run: inquiry/locks, at: {event: [thread_info, mutex_acquire]}, same: codeptr_ra, set: {return_address: in-program}}
addresses.not-in-runtime: {run: inquiry/taskloop}
cancel.activated: {model: cancel/loop-dynamic, at: {event: cancel}, do: drop}
cancel.binding: {model: cancel/loop-dynamic, at: {event: cancel}, set: {task_data: 99}}
cancel.detected: {model: cancel/discarded, at: {event: cancel}, do: drop}
cancel.discarded: {model: cancel/taskgroup, at: {event: task_create}, do: drop}
cancel.flags: {model: cancel/loop-dynamic, at: {event: cancel}, set: {flags: [ompt_cancel_discarded_task, ompt_cancel_activated]}}
frames.boundary: {run: inquiry/serialized}
frames.cleared-at-end: {run: states/primary-at-barrier, at: {event: task_info, level: 0}, set: {exit_frame: a frame of the runtime}}
frames.enter-cleared: {run: inquiry/one-team}
frames.enter-in-runtime: {run: inquiry/tool}
frames.enter-set: {run: inquiry/teams-serialized}
frames.exit-set: {run: inquiry/teams-serialized}
frames.kind-flag: {run: inquiry/tool}
frames.order: {run: inquiry/teams-serialized}
frames.owner-flag: {run: inquiry/teams-serialized}
inquiry.devices: {run: entry-points/no-devices}
inquiry.enumeration-ends: {run: inquiry/fewer-threads, at: {event: answer, entry: ompt_enumerate_states}, set: {expected: 99}}
inquiry.foreign-thread: {run: entry-points/foreign-thread}
inquiry.get-callback: {run: entry-points/get-callback-in-initializer}
inquiry.initial-region: {run: entry-points/enumerations}
inquiry.invoker: {run: inquiry/masked-filter, at: {event: thread_info, caller: runtime}, set: {caller: program}}
inquiry.listed-implementation: {run: inquiry/locks, at: {event: lock_init}, set: {impl: 99}}
inquiry.lookup: {run: inquiry/fewer-threads, at: {event: answer, entry: lookup}, set: {expected: 99}}
inquiry.mutex-implementations: {run: inquiry/fewer-threads, at: {event: enumerated, entry: ompt_enumerate_mutex_impls}, set: {value: 0}}
inquiry.named-implementation: {run: inquiry/locks, at: {event: lock_init}, set: {impl: 0}}
inquiry.no-fault: {run: inquiry/fewer-threads, at: {event: thread_info, during: program}, add: [{event: fault, entry: ompt_get_task_info, level: 1, during: program}]}
inquiry.places: {run: entry-points/places}
inquiry.processor-id: {run: entry-points/processors, at: {event: answer, entry: ompt_get_proc_id}, set: {expected: 99}}
inquiry.processors: {run: entry-points/processors, at: {event: answer, entry: ompt_get_num_procs}, set: {expected: 99}}
inquiry.regions: {run: inquiry/one-team}
inquiry.same-implementation: {run: inquiry/locks, at: {event: mutex_acquire}, set: {impl: 99}}
inquiry.states: {run: inquiry/fewer-threads, at: {event: enumerated, entry: ompt_enumerate_states}, set: {value: 99}}
inquiry.target-info: {run: entry-points/target-info, at: {event: answer, entry: ompt_get_target_info}, set: {expected: 99}}
inquiry.task-details: {run: inquiry/teams-serialized}
inquiry.task-flags: {run: inquiry/detach, at: {event: task_info, flags: {has: [ompt_task_explicit]}}, set: {flags: [ompt_task_explicit, ompt_task_final]}}
inquiry.task-memory: {run: entry-points/task-memory, at: {event: answer, entry: ompt_get_task_memory}, set: {expected: 99}}
inquiry.tasks: {run: inquiry/detach}
inquiry.thread-data: {run: inquiry/fewer-threads, at: {event: thread_info, during: thread_begin}, set: {thread_data: 99}}
inquiry.unique-ids: {run: entry-points/unique-ids, at: {event: answer, entry: ompt_get_unique_id}, set: {expected: 99}}
inquiry.withheld-tasks: {run: inquiry/masked-filter, at: {event: task_info, level: 0}, set: {result: 1}}
locks.acquire-first: {model: locks/atomic, at: {event: mutex_acquire, kind: ompt_mutex_atomic}, do: drop}
locks.atomic: {model: locks/atomic, at: {event: mutex_acquire, kind: ompt_mutex_atomic}, do: drop}
locks.critical: {model: locks/critical-hint, at: {event: mutex_acquire, kind: ompt_mutex_critical}, do: drop}
locks.destroy: {model: locks/lock, at: {event: lock_destroy, kind: ompt_mutex_lock}, do: drop}
locks.doacross: {model: locks/doacross, at: {event: dependences}, do: drop}
locks.given-hint: {model: locks/critical-hint, at: {event: mutex_acquire, kind: ompt_mutex_critical}, set: {hint: 0}}
locks.held: {model: locks/atomic, at: {event: mutex_acquired, kind: ompt_mutex_atomic}, do: drop}
locks.hint: {model: locks/hint, at: {event: [lock_init, mutex_acquire]}, set: {hint: 99}}
locks.init: {model: locks/lock, at: {event: lock_init, kind: ompt_mutex_lock}, do: drop}
locks.kinds: {model: locks/lock, at: {event: mutex_released}, set: {kind: ompt_mutex_test_lock}}
locks.lifetime: {model: locks/lock, at: {event: lock_init, kind: ompt_mutex_lock}, do: drop}
locks.ordered: {model: locks/ordered, at: {event: mutex_acquire, kind: ompt_mutex_ordered}, do: drop}
locks.runtime-atomic: {model: locks/runtime-atomic, at: {event: mutex_acquire, kind: ompt_mutex_atomic}, do: drop}
locks.same-wait-id: {model: locks/lock, at: {event: lock_init, kind: ompt_mutex_lock}, set: {wait_id: 99}}
locks.set: {model: locks/lock, at: {event: mutex_acquire, kind: ompt_mutex_lock}, do: drop}
locks.specific-kind: {model: locks/atomic, at: {event: mutex_acquire, kind: ompt_mutex_atomic}, set: {kind: ompt_mutex_lock}}
locks.test: {model: locks/test-lock, at: {event: mutex_acquire, kind: ompt_mutex_test_lock}, do: drop}
locks.unset: {model: locks/lock, at: {event: mutex_released, kind: ompt_mutex_lock}, do: drop}
parallel.arguments: {model: parallel/initial-task, at: {event: implicit_task, endpoint: ompt_scope_begin}, set: {endpoint: ompt_scope_beginend}}
parallel.encountering-task: {model: parallel/one-team, at: {event: parallel_begin}, set: {encountering_task_data: 99}}
parallel.end-arguments: {model: parallel/initial-task, at: {event: implicit_task, endpoint: ompt_scope_begin}, set: {endpoint: ompt_scope_end}}
parallel.end-index: {model: parallel/initial-task, at: {event: implicit_task, endpoint: ompt_scope_end}, set: {index: 99}}
parallel.implicit-task: {model: parallel/team, at: {event: implicit_task, endpoint: ompt_scope_begin}, do: drop}
parallel.implicit-task-pairs: {model: parallel/initial-task, at: {event: implicit_task, endpoint: ompt_scope_begin}, set: {task_data: 99}}
parallel.initial-task: {model: parallel/initial-task, at: {event: implicit_task, endpoint: ompt_scope_begin}, do: drop}
parallel.league: {model: parallel/one-team, at: {event: implicit_task, endpoint: ompt_scope_begin}, do: drop}
parallel.league-implicit-flag: {model: parallel/one-team, at: {event: implicit_task, endpoint: ompt_scope_begin}, set: {flags: []}}
parallel.league-only: {run: parallel/one-team}
parallel.league-region: {model: parallel/one-team, at: {event: implicit_task, endpoint: ompt_scope_begin}, set: {parallel_data: 99}}
parallel.lifetime: {model: parallel/one-team, at: {event: implicit_task, endpoint: ompt_scope_begin}, set: {flags: []}}
parallel.masked: {model: parallel/masked, at: {event: masked, endpoint: ompt_scope_begin}, do: drop}
parallel.masked-pairs: {model: parallel/masked, at: {event: masked, endpoint: ompt_scope_begin}, set: {thread: 99}}
parallel.members: {model: parallel/team, at: {event: implicit_task, endpoint: ompt_scope_begin}, set: {index: 99}}
parallel.pairs: {model: parallel/one-team, at: {event: parallel_begin}, do: drop}
parallel.region: {model: parallel/team, at: {event: parallel_begin}, do: drop}
parallel.requested: {model: parallel/one-team, at: {event: parallel_begin}, set: {requested_parallelism: 99}}
run.no-crash: {model: parallel/team, at: {event: parallel_end}, add: [{event: exit, signal: SIGSEGV}]}
run.no-hang: {model: parallel/team, at: {event: parallel_end}, add: [{event: exit, timeout: 5}]}
run.no-warning: {model: parallel/team, at: {event: parallel_end}, add: [{event: said, text: a warning}]}
run.result: {model: parallel/team, at: {event: parallel_end}, add: [{event: result, step: 1, what: the sum, expected: 1, found: 2}]}
start.before-routine: {run: start/first-routine/omp_get_wtime}
start.both-forms: {run: start/both-forms}
start.control-result: {run: start/first-step/control_tool}
start.device-number: {run: entry-points/devices}
start.finalize-flush: {run: target/finalize-tool}
start.finalize-tool: {run: start/finalize-tool, at: {event: answer, entry: ompt_finalize_tool}, set: {expected: 99}}
start.log: {run: start/log, at: {entry: OMP_TOOL_VERBOSE_INIT}, set: {found: 0}}
start.mandatory-callbacks: {run: start/mandatory-callbacks}
start.newer-mandatory-callbacks: {run: start/mandatory-callbacks, at: {event: registration, callback: error}, set: {answer: ompt_set_never}}
start.search: {run: start/address-space, at: {event: tool_call}, do: drop}
start.tool-data: {run: known/clang/preview-version, at: {event: answer, entry: tool_data}, set: {expected: 99}}
start.unregister: {run: start/unregister, at: {event: answer, entry: ompt_set_callback}, set: {expected: 99}}
start.version: {run: known/clang/preview-version}
states.listed: {run: states/primary-at-barrier, at: {event: enumerated, entry: ompt_enumerate_states}, do: drop}
states.same-wait-id: {run: states/nest-lock}
states.serial-or-parallel: {run: inquiry/one-team}
states.specific-wait: {run: known/clang/critical-state}
states.wait-id: {run: states/lock, at: {event: thread_info}, set: {wait_id: 0}}
states.wait-over: {run: inquiry/masked-filter, at: {event: thread_info, during: masked}, set: {state: ompt_state_wait_lock}}
states.waiting: {run: known/clang/hinted-critical-state}
states.working: {run: inquiry/one-team}
sync.barrier: {model: sync/barrier, at: {event: sync_region, endpoint: ompt_scope_begin, kind: ompt_sync_region_barrier_explicit}, do: drop}
sync.barrier-holds: {model: sync/barrier, at: {event: sync_region, endpoint: ompt_scope_begin, kind: ompt_sync_region_barrier_explicit, thread: 2}, do: delay}
sync.binding: {model: sync/flush, at: {event: sync_region, endpoint: ompt_scope_begin, kind: ompt_sync_region_barrier_implicit_parallel}, set: {parallel_data: 99}}
sync.closing-barrier-end: {model: sync/flush, at: {event: sync_region, endpoint: ompt_scope_begin, kind: ompt_sync_region_barrier_implicit_parallel}, set: {endpoint: ompt_scope_end}}
sync.extra-barrier: {run: cancel/parallel}
sync.lone-barrier: {run: start/first-step/parallel-6}
sync.pairs: {model: sync/flush, at: {event: sync_region, endpoint: ompt_scope_begin, kind: ompt_sync_region_barrier_implicit_parallel}, set: {kind: ompt_sync_region_barrier}}
sync.parallel-barrier: {model: sync/flush, at: {event: sync_region, endpoint: ompt_scope_begin, kind: ompt_sync_region_barrier_implicit_parallel}, do: drop}
sync.prompt-end: {run: inquiry/late-workers, at: {endpoint: ompt_scope_end}, set: {time: 1000000000000000}}
sync.taskgroup: {model: sync/taskgroup, at: {event: sync_region, endpoint: ompt_scope_begin, kind: ompt_sync_region_taskgroup}, do: drop}
sync.taskgroup-pairs: {model: sync/taskgroup, at: {event: sync_region, endpoint: ompt_scope_begin, kind: ompt_sync_region_taskgroup}, set: {kind: ompt_sync_region_barrier}}
sync.taskgroup-wait-inside: {model: sync/taskgroup, at: {event: sync_region_wait, endpoint: ompt_scope_begin, kind: ompt_sync_region_taskgroup}, set: {thread: 99}}
sync.taskwait: {model: sync/taskwait, at: {event: sync_region, endpoint: ompt_scope_begin, kind: ompt_sync_region_taskwait}, do: drop}
sync.wait-inside: {model: sync/flush, at: {event: sync_region_wait, endpoint: ompt_scope_begin, kind: ompt_sync_region_barrier_implicit_parallel}, set: {thread: 99}}
sync.wait-pairs: {model: sync/flush, at: {event: sync_region_wait, endpoint: ompt_scope_begin, kind: ompt_sync_region_barrier_implicit_parallel}, set: {kind: ompt_sync_region_barrier}}
sync.workshare-barrier: {model: start/first-step/loop, at: {event: sync_region, endpoint: ompt_scope_begin, kind: ompt_sync_region_barrier_implicit_workshare}, do: drop}
target.connected: {model: target/region, at: {event: thread_begin}, add: [{event: unconnected, library: libomptarget.so}]}
target.data-op: {model: target/data, at: {event: target_data_op_emi, endpoint: ompt_scope_begin}, set: {target_task_data: 99}}
target.data-op-pairs: {model: target/data, at: {event: target_data_op_emi, endpoint: ompt_scope_begin}, do: drop}
target.device-lifetime: {model: target/data, at: {event: device_initialize}, do: drop}
target.inside: {model: target/nowait, at: {event: target_submit_emi, endpoint: ompt_scope_begin}, set: {target_data: 99}}
target.memory-routines: {model: target/associate, at: {event: target_data_op_emi, endpoint: ompt_scope_begin}, do: drop}
target.memset: {model: target/memset, at: {event: target_data_op_emi, optype: ompt_target_data_memset}, set: {optype: ompt_target_data_transfer}}
target.module-lifetime: {model: target/data, at: {event: device_load}, do: drop}
target.pairs: {model: target/data, at: {event: target_emi, endpoint: ompt_scope_begin, kind: ompt_target_enter_data}, set: {kind: ompt_target}}
target.plain-inside: {model: target/plain-callbacks, at: {event: target_submit}, set: {target_id: 99}}
target.plain-pairs: {model: target/plain-callbacks, at: {event: target, endpoint: ompt_scope_begin, kind: ompt_target}, set: {kind: ompt_target_enter_data}}
target.region: {model: target/data, at: {event: target_emi, endpoint: ompt_scope_begin, kind: ompt_target_enter_data}, do: drop}
target.submit: {model: target/nowait, at: {event: target_submit_emi, endpoint: ompt_scope_begin}, do: drop}
target.submit-pairs: {model: target/nowait, at: {event: target_submit_emi, endpoint: ompt_scope_begin}, set: {target_data: 99}}
target.task: {model: target/task, at: {event: task_create}, do: drop}
target.tracing-entry-points: {run: inquiry/target}
tasks.arguments: {model: tasks/taskloop-split, at: {event: task_schedule, prior_task_status: ompt_task_switch}, set: {prior_task_status: ompt_taskwait_complete}}
tasks.binding: {model: tasks/taskloop-split, at: {event: task_create}, set: {encountering_task_data: 99}}
tasks.create: {model: tasks/mergeable, at: {event: task_create}, do: drop}
tasks.dependence-announced: {model: tasks/unfulfilled-dependences, at: {event: task_dependence}, do: drop}
tasks.dependence-pair: {model: tasks/unfulfilled-dependences, at: {event: task_dependence}, set: {src_task_data: 2}}
tasks.dependences: {model: tasks/taskloop-split, at: {event: task_create}, set: {has_dependences: 99}}
tasks.flags: {model: tasks/taskloop-split, at: {event: task_create}, set: {flags: [ompt_task_merged]}}
tasks.fulfill: {model: tasks/detach-early, at: {event: task_create}, do: drop}
tasks.fulfilled-once: {model: tasks/detach-early, at: {prior_task_status: ompt_task_early_fulfill}, do: repeat}
tasks.lifetime: {model: tasks/taskloop-split, at: {event: implicit_task, endpoint: ompt_scope_begin}, do: drop}
tasks.mergeable-flag: {model: tasks/mergeable, at: {event: task_create}, set: {flags: [ompt_task_explicit]}}
tasks.schedule: {model: tasks/taskloop-split, at: {event: implicit_task, endpoint: ompt_scope_begin}, set: {task_data: 99}}
tasks.status: {model: tasks/undeferred, at: {prior_task_status: ompt_task_switch}, set: {prior_task_status: ompt_task_yield}}
tasks.taskloop: {model: tasks/taskloop-split, at: {event: work, endpoint: ompt_scope_begin, work_type: ompt_work_taskloop}, do: drop}
tasks.taskloop-chunks: {run: dispatch/taskloop}
tasks.taskloop-pairs: {model: tasks/taskloop-split, at: {event: work, endpoint: ompt_scope_begin, work_type: ompt_work_taskloop}, set: {work_type: ompt_work_loop}}
tasks.taskwait-depend: {model: tasks/taskwait-depend, at: {event: task_create}, do: drop}
tasks.taskwait-flags: {model: tasks/taskwait-depend, at: {event: task_create}, set: {flags: []}}
threads.flush: {model: start/first-step/flush, at: {event: flush}, do: drop}
threads.identity: {model: entry-points/enumerations, at: {event: thread_begin}, do: drop}
threads.lifetime: {model: entry-points/enumerations, at: {event: thread_begin}, do: drop}
threads.type: {model: entry-points/enumerations, at: {event: thread_begin}, set: {thread_type: ompt_thread_worker}}
threads.worker-end: {model: parallel/team, at: {event: thread_end, thread: 2}, do: drop}
tool.control: {model: tool/control-tool, at: {event: control_tool}, do: drop}
tool.enumerators: {model: locks/lock, at: {event: lock_init}, set: {kind: 99}}
tool.error: {model: tool/error, at: {event: error}, do: drop}
tool.finalized: {model: tool/error, at: {event: finalize}, do: drop}
tool.fresh-data: {model: parallel/team, at: {event: parallel_begin}, set: {initial_value: 99}}
tool.inquiry: {model: tool/error, at: {event: implicit_task, endpoint: ompt_scope_begin}, do: drop}
tool.no-other-events: {model: tool/error, at: {event: implicit_task, endpoint: ompt_scope_begin}, set: {endpoint: ompt_scope_end}}
worksharing.binding: {model: worksharing/loop-orphaned, at: {event: work, endpoint: ompt_scope_begin, work_type: ompt_work_loop_static}, set: {parallel_data: 99}}
worksharing.chunks: {run: dispatch/static-serialized}
worksharing.count: {model: worksharing/loop-orphaned, at: {event: work, endpoint: ompt_scope_begin, work_type: ompt_work_loop_static}, set: {count: 99}}
worksharing.dispatch-inside: {model: start/first-step/loop, at: {event: dispatch, kind: ompt_dispatch_ws_loop_chunk}, set: {thread: 99}}
worksharing.distribute: {model: worksharing/distribute, at: {event: work, endpoint: ompt_scope_begin, work_type: ompt_work_distribute}, do: drop}
worksharing.distribute-chunks: {model: dispatch/distribute, at: {event: dispatch, kind: ompt_dispatch_distribute_chunk}, do: drop}
worksharing.distribute-count: {model: worksharing/distribute, at: {event: work, endpoint: ompt_scope_begin, work_type: ompt_work_distribute}, set: {count: 99}}
worksharing.distribute-pairs: {model: worksharing/distribute, at: {event: work, endpoint: ompt_scope_begin, work_type: ompt_work_distribute}, set: {work_type: ompt_work_loop}}
worksharing.loop: {model: worksharing/loop-orphaned, at: {event: work, endpoint: ompt_scope_begin, work_type: ompt_work_loop_static}, do: drop}
worksharing.not-nested: {model: worksharing/loop-static, at: {event: work}, do: repeat, as: worksharing.pairs}
worksharing.one-executor: {model: worksharing/copyprivate, at: {event: work, endpoint: ompt_scope_begin, work_type: ompt_work_single_executor}, set: {work_type: ompt_work_loop}}
worksharing.pairs: {model: worksharing/loop-orphaned, at: {event: work, endpoint: ompt_scope_begin, work_type: ompt_work_loop_static}, set: {work_type: ompt_work_loop}}
worksharing.reduction: {run: reduction/atomic}
worksharing.reduction-kind: {model: reduction/critical, at: {event: reduction}, set: {kind: ompt_sync_region_taskwait}}
worksharing.reduction-pairs: {model: reduction/atomic, at: {event: reduction, endpoint: ompt_scope_begin, kind: ompt_sync_region_reduction}, do: drop}
worksharing.reduction-unbroken: {model: reduction/critical, at: {event: reduction, endpoint: ompt_scope_end}, do: delay}
worksharing.schedule-kind: {model: worksharing/loop-orphaned, at: {event: work, endpoint: ompt_scope_begin, work_type: ompt_work_loop_static}, set: {work_type: ompt_work_sections}}
worksharing.scope: {model: worksharing/scope, at: {event: work, endpoint: ompt_scope_begin, work_type: ompt_work_scope}, do: drop}
worksharing.section-dispatch: {model: dispatch/sections, at: {event: work, endpoint: ompt_scope_begin, work_type: ompt_work_sections}, set: {count: 99}}
worksharing.sections: {model: worksharing/sections, at: {event: work, endpoint: ompt_scope_begin, work_type: ompt_work_sections}, do: drop}
worksharing.single: {model: worksharing/copyprivate, at: {event: work, endpoint: ompt_scope_begin, work_type: ompt_work_single_executor}, do: drop}
worksharing.workshare: {model: worksharing/workshare, at: {event: work, endpoint: ompt_scope_begin, work_type: ompt_work_workshare}, do: drop}
