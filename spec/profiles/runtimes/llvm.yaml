# How LLVM's libomp and libomptarget spell their OMPT code. spec/schema/runtime.yaml describes
# each key.
version: 1
runtime: llvm
signs: 'OMPT_(STORE|LOAD)_RETURN_ADDRESS|ompt_callbacks\s*\.\s*ompt_|ompt_enabled\s*\.|OMPT_SUPPORT|OMPT_OPTIONAL|OMPT_IF_BUILT|ompt_callback_\w+_(fn|implemented)\b|performOmptCallback|FOREACH_OMPT_TARGET_CALLBACK|include "(kmp[\w-]*|ompt-(specific|internal))\.h"'
callbacks:
  - ompt_callbacks.ompt_callback(EVENT)
  - ompt_callbacks.EVENT_callback
  - EVENT_fn
flags:
  - ompt_enabled.EVENT
has_tool: ompt_enabled.enabled
status_macro: EVENT_implemented
code_addresses: [OMPT_GET_RETURN_ADDRESS, OMPT_LOAD_RETURN_ADDRESS, OMPT_LOAD_OR_GET_RETURN_ADDRESS, __builtin_return_address,
                 __ompt_load_return_address, codeptr, codeptr_ra, return_address, master_return_address, Code, ReturnAddress]
generated_headers: [kmp_i18n_id.inc, kmp_i18n_default.inc, hwloc.h]
event_macros:
  FOREACH_OMPT_EVENT: 'ompt_callback_(?!master).*'
  FOREACH_OMPT_HOST_EVENT: 'ompt_callback_(?!master|target|device).*'
  FOREACH_OMPT_DEVICE_EVENT: 'ompt_callback_device.*'
  FOREACH_OMPT_NOEMI_EVENT: 'ompt_callback_target.*(?<!_emi)'
  FOREACH_OMPT_EMI_EVENT: 'ompt_callback_target.*_emi'
switches: [OMPT_SUPPORT, OMPT_OPTIONAL]
builds:
  - name: OMPT_SUPPORT off
    macros: {OMPT_SUPPORT: false, OMPD_SUPPORT: false}
    lacks: [ompt_callbacks, ompt_enabled]
    skips: [ompt-general.cpp, ompt-specific.cpp, ompt-internal.h, ompt-event-specific.h, "ompd-*", "libompd/*/*"]
  - name: OMPT_OPTIONAL off
    macros: {OMPT_SUPPORT: true, OMPT_OPTIONAL: false}
entry_points:
  __kmpc_init_lock: omp_init_lock
  __kmpc_init_nest_lock: omp_init_nest_lock
  __kmpc_init_lock_with_hint: omp_init_lock_with_hint
  __kmpc_init_nest_lock_with_hint: omp_init_nest_lock_with_hint
  __kmpc_destroy_lock: omp_destroy_lock
  __kmpc_destroy_nest_lock: omp_destroy_nest_lock
  __kmpc_set_lock: omp_set_lock
  __kmpc_set_nest_lock: omp_set_nest_lock
  __kmpc_unset_lock: omp_unset_lock
  __kmpc_unset_nest_lock: omp_unset_nest_lock
  __kmpc_test_lock: omp_test_lock
  __kmpc_test_nest_lock: omp_test_nest_lock
  __kmp_control_tool: omp_control_tool
  __kmpc_critical: entering critical
  __kmpc_critical_with_hint: entering critical
  __kmpc_end_critical: leaving critical
  __kmp_acquire_atomic_lock: entering atomic
  __kmp_release_atomic_lock: leaving atomic
  __kmpc_ordered: entering ordered
  __kmpc_end_ordered: leaving ordered
  __kmpc_doacross_wait: ordered with a sink
  __kmpc_doacross_post: ordered with a source
  __kmpc_master: entering masked
  __kmpc_masked: entering masked
  __kmpc_end_master: leaving masked
  __kmpc_end_masked: leaving masked
  __kmpc_single: entering single
  KMP_API_NAME_GOMP_SINGLE_START: entering single
  __kmpc_end_single: leaving single
  __kmpc_sections_init: entering sections
  __kmpc_next_section: starting a section
  __kmpc_end_sections: leaving sections
  __kmpc_scope: entering scope
  __kmpc_end_scope: leaving scope
  __kmp_taskloop: taskloop
  __kmpc_omp_taskwait_template: taskwait
  __kmpc_taskgroup: entering taskgroup
  __kmpc_end_taskgroup: leaving taskgroup
  __kmpc_flush: flush
  __kmpc_cancel: cancel
  __kmpc_cancellationpoint: cancellation point
  __kmpc_error: error
  beginTarget: entering target
  endTarget: leaving target
  beginTargetDataEnter: entering target enter data
  endTargetDataEnter: leaving target enter data
  beginTargetDataExit: entering target exit data
  endTargetDataExit: leaving target exit data
  beginTargetUpdate: entering target update
  endTargetUpdate: leaving target update
  beginTargetDataAlloc: beginning a device allocation
  endTargetDataAlloc: ending a device allocation
  beginTargetDataSubmit: beginning a transfer to a device
  endTargetDataSubmit: ending a transfer to a device
  beginTargetDataRetrieve: beginning a transfer from a device
  endTargetDataRetrieve: ending a transfer from a device
  beginTargetDataDelete: beginning a device deletion
  endTargetDataDelete: ending a device deletion
  beginTargetAssociatePointer: beginning a pointer association
  endTargetAssociatePointer: ending a pointer association
  beginTargetDisassociatePointer: beginning a pointer disassociation
  endTargetDisassociatePointer: ending a pointer disassociation
  beginTargetSubmit: beginning a kernel submission
  endTargetSubmit: ending a kernel submission
  __kmp_launch_thread: starting a worker thread
  __kmp_register_root: starting an initial thread
  ompt_post_init: starting an initial thread
  __kmp_reset_root: ending an initial thread
  __kmp_serialized_parallel: entering parallel
  __kmp_invoke_task_func: entering parallel
  __kmp_GOMP_fork_call: entering parallel
  __kmpc_end_serialized_parallel: leaving parallel
  __kmp_invoke_teams_master: entering teams
  __kmp_join_barrier: entering the barrier that ends a region
  __kmp_fork_barrier: leaving the barrier that ends a region
  __kmp_internal_join: leaving the barrier that ends a region
  __ompt_implicit_task_end: leaving the barrier that ends a region
  __kmp_for_static_init: entering a loop or sections
  __kmp_dist_for_static_init: entering a loop or sections
  __kmp_dispatch_init: entering a loop or sections
  __kmp_dispatch_next: continuing a loop or sections
  __kmpc_for_static_fini: leaving a loop or sections
  __kmpc_omp_task: task
  __kmpc_omp_task_parts: task
  __kmp_omp_taskloop_task: task
  __kmpc_omp_task_with_deps: task with depend
  __kmpc_omp_taskwait_deps_51: taskwait with depend
  __ompt_taskwait_dep_finish: ending a taskwait with depend
  __kmp_invoke_task: running a task
  __ompt_task_start: switching to a task
  __kmp_barrier_template: passing a barrier
  __kmp_fulfill_event: omp_fulfill_event
  __kmp_acquire_queuing_lock_timed_template: waiting for a mutex
roles:
  task: 'OMPT_CUR_TASK_DATA|__ompt_get_task_data|(?!\w*target_)(\w+_)?task_data|TaskData'
  region: 'OMPT_CUR_TEAM_DATA|(\w+_)?parallel_data'
  thread: '__ompt_get_thread_data_internal|(\w+_)?thread_data'
  target task: '__ompt_get_target_task_data|target_task_data|TargetTaskData'
  target: TargetData
  frames: frame
  frame address: 'OMPT_GET_FRAME_ADDRESS|__builtin_frame_address|frame_address|idle_frame'
  wait id: wait_id
  thread number: 'tid|__kmp_tid_from_gtid|ds_tid|thread_num'
  team size: 't_nproc|th_team_nproc'
  hint: 'hint|omp_(lock|sync)_hint_\w+'
  implementation: 'kmp_mutex_impl_\w+|__ompt_get_mutex_impl_type'
  thread id: 'gtid|global_tid|ds_gtid|__kmp_(get|entry)_gtid'
  source location: 'loc|loc_ref|th_ident|psource'
indexed_by: {t_implicit_task_taskdata: thread number}
outputs:
  __ompt_get_task_info_internal: [null, null, task_data, frame, parallel_data, null]
  __ompt_get_parallel_info_internal: [null, parallel_data, null]
ancestors: 't_parent|td_parent|__ompt_get_(teaminfo|task_info_\w+|parallel_info_internal)\([1-9].*'
records:
  ompt_thread_info_t: ompt_thread_info
  ompt_task_info_t: ompt_task_info|OMPT_CUR_TASK_INFO|__ompt_get_task_info_object
  ompt_team_info_t: ompt_team_info|OMPT_CUR_TEAM_INFO|__ompt_get_teaminfo
  ompt_frame_t: frame
thread_state:
  state: state
  wait_id: wait_id
  record: ompt_thread_info
  setters: {ompt_set_thread_state: state, __ompt_thread_assign_wait_id: wait_id}
called_by_programs: '__kmpc_\w+|KMP_API_NAME_GOMP_\w+|GOMP_\w+|FTN_\w+|omp_\w+'
internal: '__(kmp|ompt|GOMP)_\w+'
bystanders: '__ompt_(get_\w+|lw_taskteam_\w+|team_assign_id|task_init)|ompt_get_\w+|OMPT_(CUR|GET)_\w+|IF_OMPT_SUPPORT|KMP_OMPT_DEPS_\w+'
return_addresses:
  takes: [OMPT_GET_RETURN_ADDRESS, __builtin_return_address]
  stores: [OMPT_STORE_RETURN_ADDRESS]
  loads: [OMPT_LOAD_RETURN_ADDRESS, __ompt_load_return_address]
  loads_or_takes: [OMPT_LOAD_OR_GET_RETURN_ADDRESS]
  guard: OmptReturnAddressGuard
  loaded_by: >-
    (?x: __kmp_(barrier|barrier_gomp_cancel|fork_call|serialized_parallel|control_tool|aux_dispatch_init_\w+)
    | __kmpc_(barrier|(end_)?(critical|ordered|taskgroup)|critical_with_hint|dispatch_(init|next)_\w+
      | (init|destroy|set|unset|test)_(nest_)?lock(_with_hint)?
      | omp_(task|task_with_deps|task_begin_if0|taskwait|wait_deps|taskwait_deps_51))
    | KMP_DISPATCH_(INIT|NEXT)(_ULL)?)
suspends_the_task: '__kmp_(barrier|fork_call)'
hands_over:
  __kmp_serialized_parallel: [enter_frame, exit_frame]
  __kmpc_omp_task_begin_if0_template: [enter_frame, exit_frame]
  __kmpc_fork_teams: [enter_frame]
  KMP_API_NAME_GOMP_PARALLEL_START: [enter_frame, exit_frame]
  __kmp_join_barrier: [state]
takes_over:
  __ompt_task_init: [enter_frame, exit_frame]
  __ompt_lw_taskteam_init: [enter_frame, exit_frame]
  __kmpc_end_serialized_parallel: [exit_frame]
  __kmpc_omp_task_complete_if0_template: [enter_frame]
  __kmp_join_ompt: [enter_frame]
  __kmp_join_call: [exit_frame]
  __kmp_launch_thread: [exit_frame]
  KMP_API_NAME_GOMP_PARALLEL_END: [exit_frame]
  __kmp_fork_barrier: [state]
  __kmp_internal_join: [state]
deeds:
  taking the mutex: '__kmp_(acquire|test)_\w*lock(_with_checks)?|KMP_(ACQUIRE|TEST)_\w+_LOCK|(ACQUIRE|TEST)_(NESTED_)?LOCK|th_deo_fcn|__kmp_parallel_deo'
  releasing the mutex: '__kmp_release_\w*lock(_with_checks)?|KMP_RELEASE_\w+_LOCK|RELEASE_(NESTED_)?LOCK|th_dxo_fcn|__kmp_parallel_dxo'
  the region's code: __kmp_invoke_microtask
  queuing the task: __kmp_omp_task|__kmp_push_task
  combining: reduce
kinds:
  cancel_parallel: [ompt_cancel_parallel]
  cancel_loop: [ompt_cancel_loop]
  cancel_sections: [ompt_cancel_sections]
  cancel_taskgroup: [ompt_cancel_taskgroup]
  taskgroup->cancel_request: [ompt_cancel_taskgroup, ompt_task_cancel]
  KMP_IDENT_WORK_LOOP: [ompt_work_loop, ompt_work_loop_static]
  KMP_IDENT_WORK_SECTIONS: [ompt_work_sections]
  KMP_IDENT_WORK_DISTRIBUTE: [ompt_work_distribute]
  KMP_IDENT_BARRIER_EXPL: [ompt_sync_region_barrier_explicit, ompt_sync_region_barrier]
  KMP_IDENT_BARRIER_IMPL: [ompt_sync_region_barrier_implicit_workshare, ompt_sync_region_barrier_implicit, ompt_sync_region_barrier]
  bs_forkjoin_barrier:
    [ompt_sync_region_barrier_implicit_parallel, ompt_sync_region_barrier_teams, ompt_sync_region_barrier_implicit, ompt_sync_region_barrier]
  kmp_sch_static: [ompt_work_loop_static, ompt_work_loop]
  kmp_sch_static_chunked: [ompt_work_loop_static, ompt_work_loop]
  kmp_sch_static_balanced: [ompt_work_loop_static, ompt_work_loop]
  kmp_sch_static_greedy: [ompt_work_loop_static, ompt_work_loop]
  kmp_sch_dynamic_chunked: [ompt_work_loop_dynamic, ompt_work_loop]
  kmp_sch_static_steal: [ompt_work_loop_dynamic, ompt_work_loop_other, ompt_work_loop]
  kmp_sch_guided_chunked: [ompt_work_loop_guided, ompt_work_loop]
  kmp_sch_guided_iterative_chunked: [ompt_work_loop_guided, ompt_work_loop]
  kmp_sch_guided_analytical_chunked: [ompt_work_loop_guided, ompt_work_loop]
  kmp_sch_guided_simd: [ompt_work_loop_guided, ompt_work_loop]
  flags.in && flags.out: [ompt_dependence_type_inout]
  flags.in: [ompt_dependence_type_in]
  flags.out: [ompt_dependence_type_out]
  flags.mtx: [ompt_dependence_type_mutexinoutset]
  flags.set: [ompt_dependence_type_inoutset]
  flags.all: [ompt_dependence_type_out_all_memory, ompt_dependence_type_inout_all_memory]
  base_addr == KMP_SIZE_T_MAX: [ompt_dependence_type_out_all_memory, ompt_dependence_type_inout_all_memory]
  fork_context_gnu: [ompt_parallel_invoker_program]
  __kmp_teams_master: [ompt_parallel_league, ompt_task_initial]
  td_flags.task_serial: [ompt_task_undeferred]
  td_flags.tasking_ser: [ompt_task_undeferred]
  td_flags.final: [ompt_task_final]
  td_flags.merged_if0: [ompt_task_mergeable]
  td_flags.target: [ompt_task_target]
  td_flags.tasktype: [ompt_task_explicit]
  '!td_flags.tiedness': [ompt_task_untied]
  __kmp_enter_single: [ompt_work_single_executor]
  '!__kmp_enter_single': [ompt_work_single_other]
  KMP_LOCK_ACQUIRED_FIRST: [ompt_callback_mutex_acquired]
  KMP_LOCK_ACQUIRED_NEXT: [ompt_callback_nest_lock]
  KMP_LOCK_RELEASED: [ompt_callback_mutex_released]
  KMP_LOCK_STILL_HELD: [ompt_callback_nest_lock]
  ompt_task_yielded: [ompt_task_yield]
regions:
  __kmpc_reduce: __kmpc_end_reduce
  __kmpc_reduce_nowait: __kmpc_end_reduce_nowait
  __kmpc_master: __kmpc_end_master
  __kmpc_masked: __kmpc_end_masked
  __kmpc_single: __kmpc_end_single
  __kmpc_sections_init: __kmpc_end_sections
  __kmpc_scope: __kmpc_end_scope
  __kmpc_taskgroup: __kmpc_end_taskgroup
  __kmp_barrier_template: __kmp_barrier_template
closed_in_place:
  - ompt_sync_region_reduction
  - ompt_sync_region_taskwait
  - ompt_work_taskloop
  - ompt_work_single_other
emitted_elsewhere:
  events: 'ompt_callback_(target|device)'
  folders: [../../libomptarget, ../../../offload]
lit:
  feature: ompt
  ompt_headers: [callback.h, omp-tools.h, ompt.h]
  event_printer: callback.h
  printed_event_prefix: ompt_event_
  computed_features: '(gcc|icc|clang|appleclang|intelllvm|msvc|xl|xlclang|ibmclang|nvhpc|pgi)(-\d+(\.\d+)*)?|[\w.]+-target-arch|\w+(-\w+){2}(-LTO|-JIT-LTO|-newDriver|-oldDriver)?|true|target=.*'
  usual_features: [ompt, linux, darwin, netbsd, aix, affinity, hwloc, multicpu, hidden-helper, ompx_taskgraph, tsan]
  delays: [delay, sleep, usleep, nanosleep, Sleep, my_sleep, mysleep, sleep_for]
  waits: [OMPT_WAIT, ompt_wait]
