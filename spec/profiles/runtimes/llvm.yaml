# How LLVM's libomp and libomptarget spell their OMPT code. spec/schema/runtime.yaml describes
# each key.
version: 1
runtime: llvm
signs: 'ompt_callbacks\s*\.\s*ompt_|ompt_enabled\s*\.|OMPT_SUPPORT|OMPT_OPTIONAL|OMPT_IF_BUILT|ompt_callback_\w+_(fn|implemented)\b|performOmptCallback|FOREACH_OMPT_TARGET_CALLBACK|include "(kmp[\w-]*|ompt-(specific|internal))\.h"'
callbacks:
  - ompt_callbacks.ompt_callback(EVENT)
  - ompt_callbacks.EVENT_callback
  - EVENT_fn
flags:
  - ompt_enabled.EVENT
status_macro: EVENT_implemented
code_addresses: [OMPT_GET_RETURN_ADDRESS, OMPT_LOAD_RETURN_ADDRESS, OMPT_LOAD_OR_GET_RETURN_ADDRESS, __builtin_return_address, codeptr, codeptr_ra, return_address]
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
  __kmpc_doacross_wait: ordered with depend
  __kmpc_doacross_post: ordered with depend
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
