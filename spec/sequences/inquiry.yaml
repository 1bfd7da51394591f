version: 1
requirements:
  - id: inquiry.lookup
    says: lookup gives every host entry point, and NULL for an unknown name
    section: "36.1"
    covers: ["32.2.3.1"]
    inquiry: {check: answer, entries: [lookup]}
  - id: inquiry.states
    says: the enumeration of states gives each with its name, and ends
    section: "36.2"
    inquiry: {check: enumerated, entry: ompt_enumerate_states, enum: ompt_state_t}
  - id: inquiry.mutex-implementations
    says: the enumeration of mutex implementations gives each with its name
    section: "36.3"
    inquiry: {check: enumerated, entry: ompt_enumerate_mutex_impls}
  - id: inquiry.enumeration-ends
    says: an enumeration answers 0 after its last item
    section: "36.2"
    covers: ["36.3"]
    inquiry: {check: answer, entries: [ompt_enumerate_states, ompt_enumerate_mutex_impls]}
  - id: inquiry.listed-implementation
    says: impl is an implementation that the enumeration gives
    section: "34.7.7"
    tested_by: [{inquire: true, kind: [lock, critical]}]
    inquiry: {check: mutex_implementation, none: false}
  - id: inquiry.named-implementation
    says: with ompt_mutex_impl_none, a tool cannot tell how the mutex is implemented
    section: "34.7.7"
    tested_by: [{inquire: true, kind: [lock, critical]}]
    severity: note
    inquiry: {check: mutex_implementation, none: true}
  - id: inquiry.same-implementation
    says: if the events of one lock differ in impl, a tool cannot tell how it is implemented
    section: "34.7.7"
    tested_by: [{inquire: true, kind: lock}]
    severity: note
    inquiry: {check: same_implementation}
  - id: inquiry.get-callback
    says: ompt_get_callback gives the callback that is registered, and 0 if there is none
    section: "36.5"
    tested_by: [{about: [callbacks, callbacks_in_initializer]}]
    inquiry: {check: answer, entries: [ompt_get_callback]}
  - id: inquiry.thread-data
    says: ompt_get_thread_data gives the data of the calling thread
    section: "36.6"
    inquiry: {check: thread_data}
  - id: inquiry.processors
    says: ompt_get_num_procs gives the number of processors
    section: "36.7"
    tested_by: [{about: processors}]
    inquiry: {check: answer, entries: [ompt_get_num_procs]}
  - id: inquiry.processor-id
    says: if ompt_get_proc_id fails, a tool cannot tell where a thread runs
    section: "36.12"
    tested_by: [{about: processors}]
    severity: note
    inquiry: {check: answer, entries: [ompt_get_proc_id]}
  - id: inquiry.places
    says: the entry points for places answer as the program's routines do
    section: "36.8"
    tested_by: [{about: places}]
    covers: ["36.9", "36.10", "36.11"]
    inquiry:
      check: answer
      entries: [ompt_get_num_places, ompt_get_place_proc_ids, ompt_get_place_num, ompt_get_partition_place_nums]
  - id: inquiry.foreign-thread
    says: a thread outside OpenMP has an undefined state, and no task or region
    section: "33.31"
    tested_by: [{about: foreign_thread}]
    inquiry: {check: answer, entries: [ompt_get_state, ompt_get_task_info, ompt_get_parallel_info]}
  - id: inquiry.no-fault
    says: an entry point may be asked at any time, and gives pointers that can be read
    section: "36.15"
    covers: ["36.13", "36.14"]
    inquiry: {check: no_fault}
  - id: inquiry.regions
    says: ompt_get_parallel_info gives each enclosing region, with its team's size
    section: "36.14"
    inquiry: {check: region_levels}
  - id: inquiry.tasks
    says: ompt_get_task_info gives each task on the thread's stack
    section: "36.15"
    inquiry: {check: task_levels}
  - id: inquiry.task-details
    says: ompt_get_task_info gives a task's type, region and thread number
    section: "36.15"
    inquiry: {check: task_details}
  - id: inquiry.task-flags
    says: with other flags than task_create had, a sampling tool cannot tell how the task runs
    section: "36.15"
    severity: note
    inquiry: {check: task_modifiers}
  - id: inquiry.withheld-tasks
    says: without the running task and its ancestors on other threads, a call path is incomplete
    section: "36.15"
    severity: note
    inquiry: {check: withheld_tasks}
  - id: inquiry.initial-region
    says: ompt_get_task_info gives NULL as the region of an initial task
    section: "36.15"
    pedantic: true
    inquiry: {check: initial_task_region}
  - id: inquiry.invoker
    says: the invoker flag tells whether the program or the runtime calls the region's code
    section: "33.22"
    inquiry: {check: invoker}
  - id: inquiry.task-memory
    says: ompt_get_task_memory gives the memory that keeps a task's data environment
    section: "36.16"
    tested_by: [{about: task_memory}]
    inquiry: {check: answer, entries: [ompt_get_task_memory]}
  - id: inquiry.target-info
    says: ompt_get_target_info answers 0 outside a target region
    section: "36.17"
    tested_by: [{about: target_info}]
    inquiry: {check: answer, entries: [ompt_get_target_info]}
  - id: inquiry.devices
    says: ompt_get_num_devices gives the number of devices that the program has
    section: "36.18"
    tested_by: [{about: devices}]
    inquiry: {check: answer, entries: [ompt_get_num_devices]}
  - id: inquiry.unique-ids
    says: ompt_get_unique_id never gives a number twice
    section: "36.19"
    tested_by: [{about: unique_ids}]
    inquiry: {check: answer, entries: [ompt_get_unique_id]}

patterns:
  ask: &silent {sequence: []}
  sample: *silent
