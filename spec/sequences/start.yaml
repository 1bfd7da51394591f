# How a tool is found, started, and taken leave of.
version: 1
requirements:
  - id: start.search
    says: unless OMP_TOOL is disabled, the first tool that accepts is initialized, and no other
    section: "32.2.2"
    tested_by: [{start: {not: [null]}}]
    covers: ["4.5.1", "4.5.2", "32.2.1", "32.2.3"]
  # A note, since OpenMP 5.0 has no such log.
  - id: start.log
    says: without a log of the libraries that were tried, a user cannot tell why a tool did not start
    section: "4.5.3"
    tested_by: [{logs: true}]
    severity: note
    inquiry: {check: answer, entries: [OMP_TOOL_VERBOSE_INIT]}
  - id: start.before-routine
    says: the initializer runs before any routine returns
    section: "32.2.1"
    tested_by: [{cold: true, kind: [routine, control_tool, lock, pause]}]
  - id: start.device-number
    says: initial_device_num is what omp_get_initial_device returns
    section: "34.1.1"
    tested_by: [{about: devices}]
    inquiry: {check: answer, entries: [initializer]}
  - id: start.mandatory-callbacks
    says: ompt_set_callback answers ompt_set_always for a callback that every runtime must have
    section: "32.2.4"
    tested_by: [{about: mandatory_callbacks}]
    inquiry:
      check: mandatory
      callbacks: [thread_begin, thread_end, parallel_begin, parallel_end, task_create, task_schedule,
                  implicit_task, control_tool, device_initialize, device_finalize, device_load,
                  device_unload, target, target_emi, target_data_op, target_data_op_emi,
                  target_submit, target_submit_emi]
  - id: start.newer-mandatory-callbacks
    says: ompt_set_callback answers ompt_set_always for error and the three emi callbacks
    section: "32.2.4"
    tested_by: [{about: mandatory_callbacks}]
    since: "6.0"
    inquiry: {check: mandatory, callbacks: [error, target_emi, target_data_op_emi, target_submit_emi]}
  # The ban on registering both binds the tool, so any answer is legal.
  - id: start.both-forms
    says: unless the second form of a device callback is refused, a tool does not learn of its mistake
    severity: note
    section: "35.8"
    tested_by: [{about: both_forms}]
    covers: ["35.7", "35.9", "35.10"]
    inquiry: {check: both_forms, refusals: [ompt_set_error, ompt_set_never]}
  - id: start.unregister
    says: setting a callback to NULL disables it, and is answered with ompt_set_always
    section: "36.4"
    tested_by: [{unregister: {not: [null]}}]
    inquiry: {check: answer, entries: [ompt_set_callback]}
  - id: start.control-result
    says: omp_control_tool returns the callback's answer, or tells that there is no callback or no tool
    section: "31.1"
    tested_by: [{kind: control_tool}]
    covers: ["34.8"]
    inquiry: {check: answer, entries: [omp_control_tool]}
  - id: start.finalize-tool
    says: the finalizer has run when ompt_finalize_tool returns
    section: "36.20"
    tested_by: [{kind: finalize_tool}]
    inquiry: {check: answer, entries: [ompt_finalize_tool]}
  # Earlier versions ask only for an attempt.
  - id: start.finalize-flush
    says: ompt_finalize_tool dispatches every callback of the program's end
    section: "36.20"
    since: "6.0"
    tested_by: [{kind: finalize_tool}]
  - id: start.version
    says: omp_version is the _OPENMP of a version that has OMPT, and runtime_version is a text
    section: "32.2.1"
    tested_by: [{about: start_arguments}]
    inquiry: {check: answer, entries: [ompt_start_tool]}
  - id: start.tool-data
    says: the initializer and the finalizer get the tool_data that ompt_start_tool returned
    section: "34.1.1"
    covers: ["33.30", "34.1.2"]
    tested_by: [{about: start_arguments}]
    inquiry: {check: answer, entries: [tool_data]}

patterns:
  routine: &silent {sequence: []}
  finalize_tool: *silent
  pause:
    sequence: []
    ambient: [{event: [sync_region, sync_region_wait]}]
