# How symptoms that no deviation explains are put together. Patterns are as in deviations.yaml.
version: 1
# After such an error the events mislead, and what breaks these requirements is its doing.
consequences:
  # Which task or region a thread is in is no longer known.
  - after:
      event: [parallel_begin, parallel_end, implicit_task, task_create, task_schedule, thread_begin, mark]
      entry: ""
      rule: [missing-event, unexpected-event, wrong-binding, id-lifetime, mismatched-pair, work-coverage]
    spoils: &everything ["*"]
  - after: {requirement: [tool.fresh-data, cancel.discarded, tasks.status, tasks.arguments, parallel.arguments]}
    spoils: *everything
  - after: {requirement: tool.enumerators, event: [task_schedule, "sync_region*", work, "mutex_*"]}
    spoils: *everything
  - after: {event: [implicit_task, parallel_begin, task_create], entry: "", argument: [flags, index, actual_parallelism, endpoint]}
    spoils: *everything
  # A region that is left open, or closed twice, misplaces what comes after it.
  - after:
      event: [sync_region, sync_region_wait, work, masked, reduction, "target*", cancel]
      entry: ""
      rule: [missing-event, unexpected-event, mismatched-pair]
    spoils: &regions [sync.*, worksharing.*, parallel.masked*, target.*, cancel.*, states.*, frames.*, tool.no-other-events]
  - after: {event: [sync_region, sync_region_wait, work], entry: "", argument: [kind, work_type, endpoint]}
    spoils: *regions
  - after: {event: ["mutex_*", "lock_*", nest_lock], entry: "", rule: [missing-event, unexpected-event, id-lifetime, mismatched-pair]}
    spoils: [locks.*, states.*]
  # The runtime describes another task than the events do.
  - after: {requirement: [inquiry.tasks, inquiry.task-details, inquiry.no-fault]}
    spoils: [inquiry.*, frames.*, tool.inquiry]
  - after: {requirement: [frames.exit-set, frames.enter-cleared, frames.enter-set, frames.order]}
    spoils: [frames.*]
# One defect of a runtime usually touches all of a family.
event_families:
  - [sync_region, sync_region_wait]
  - [parallel_begin, parallel_end]
  - [mutex_acquire, mutex_acquired, mutex_released, nest_lock]
  - [target_emi, target]
  - [target_data_op_emi, target_data_op]
  - [target_submit_emi, target_submit]
# These are about what the offloading library dispatches, whichever runtime it runs beside.
offload_requirements: ["target.*"]
# Symptoms have one cause if this share of the steps that show the rarer one show the other too.
shared_places: 0.8
# A defect under these steps alone meets ordinary programs.
ordinary_steps:
  [scenario, parallel, loop, sections, single, masked, barrier, critical, atomic, lock, flush, task,
   taskwait, taskgroup, taskloop, target, target_data, finish]
