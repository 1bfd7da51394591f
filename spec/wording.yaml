# The words for violations. Any of them can be changed: no gate, grouping or deviation reads them.
# A rule of rules/trace/ puts a problem's words into its message as {subject}. Here, {event} is the
# event that is wrong or missing, and {at} the one where that shows.
version: 1
problems:
  argument: "{argument} of {event}"
  enumerator: "{argument} of {event}"
  event: "{event}"
  record: "{argument}"
  no-end: "{event} for the begin on thread {thread}"
  no-begin: "{event} with no begin before it"
  no-earlier: "{event} before {at}"
  no-later: "{event} after {at}"
  outside: "{event} is outside its region"
  inside: "{event} is inside {around}"
  still-open: "{count} begun or created objects"
  state: "{event} names {object}"
  unended: "end of {object}, which is still {state}"
  early-end: "{event} comes when {count} of {size} have begun"
  absent-members: "{event} on {count} of the team"
  parts: "{unit} of {at}"
  repeated-part: "{unit} {part}"
  task-at-mark: the task that ompt_get_task_info gives
  region-at-mark: the region that ompt_get_task_info gives
  device-events: every device event
  wrapper: "{event}, which the program has no construct for"
  late-end: "the time from parallel_end to {event}"
  # Answers of entry points.
  answer: "{entry}: {argument}"
  item: "{argument} of an item of {entry}"
  registration: "answer of ompt_set_callback for {callback}"
  second-registration: "answer of ompt_set_callback for {callback} beside {beside}"
  thread: "{argument} of {where}"
  level: "{argument} of level {level} in {where}"
  fault: "result of {entry} for level {level} in {where}"
  frame-flags: "{argument} of {task}"
  initial-region: "{argument} of an initial task"
  invoker: "caller of the region's code"
  wait: "{argument} of a wait for {kind}"
  device-record: "{argument} in the trace record of {event}"
  kept-records: "the number of trace records that a {argument} has not delivered"
  # What only a scenario can show.
  running-task: the task that the events say is running
  fulfilment: task_schedule for the fulfilment of this task's event
  after-start: "{event} after its task has started"
  independent: "{event} between tasks that do not depend on each other"
  unannounced: task_dependence for an antecedent that is still to finish
  not-discarded: "{event} for a task that is not discarded"
  never-ran: "{event} for a task that never ran"
  dispatched-set: the set of dispatched iterations
  announced: the iteration that dispatch announces here
  chunk-length: "the number of iterations of {event}"
  no-reduction: reduction on any thread of the team
  no-activation: cancel that activates
  unmapped: "{event} for map({map})"
  said: "warning of the runtime"
  late-start: "start of the tool before {routine} has returned"
  tool-call: "call of the {argument} of tool {tool}"
terms:
  on-line: "{value} as in the {event} before it"
  current_task: "{value} (the current task)"
  current_parallel: "{value} (the current parallel)"
  starting_league: "{value} (the starting league)"
  new-task: "{value} (the new task)"
  less-than: "less than {value} ({argument})"
  of-type: "an {type}"
  of-type-in: "an {type} in OpenMP {version}"
  object: "{kind} {id}"
  absent: "{words}"
  since: "{state}"
  too-deep: "{state} {depth} deep"
  allowed-depth: at a depth that allows this
  once: reported once
  again: reported again
  no-parts: "{parts}"
  some-parts: "{parts}"
  from-one: "{parts} (counted from 1)"
  seconds: "{value} s"
  moment: a moment
  # Where an entry point was asked.
  program: the program's own code
  between-events: the program
  sample: "a sample after {event}"
  explicit: an explicit task
  implicit: an implicit task
  initial: an initial task
  # Places on the stack; spec/profiles/inquiries.yaml lists them.
  unset: not set
  set: set
  returned: a frame that has returned
  out-of-order: below a younger frame
  program-frame: a frame of the program
  runtime-frame: a frame of the runtime
  inner-frame: an inner frame of the runtime
  no-address: "NULL"
  in-runtime: in the runtime
  in-program: in the program
  address: an address
  no-frame: none
  no-initial-frame: none for the initial task
  frame-object: a frame object with an enter_frame
  live-frame: a live frame in the order of the stack
  adjacent-frame: next to the task's own frames
  owner-flag: "ompt_frame_{owner} and a kind, for {frame}"
  kind-flag: with the kind of address
  in-construct: in this construct
  other-construct: "in {step}"
  outside-scenario: outside the scenario
  no-task-there: 0, since no task is there
  no-region-there: 0, since no region is there
  tracked-task: the task that the events put there
  tracked-region: the region that the events put there
  data-none: ompt_data_none
  another-task: another task
  another-region: another region
  another-thread: another thread's
  another-number: another number
  another: another
  as-event-said: "{value} as its event said"
  own-region: the task's region
  a-region: a region
  own-thread-number: that of the task's thread
  own-thread-data: that of thread_begin
  flagged-invoker: the invoker in its flags
  other-invoker: "{caller}, where parallel_begin said {told}"
  a-name: a name
  empty: empty
  declared-value: "{value} for {name}"
  declared-or-vendor: "an {type}, or {first} and above"
  an-implementation: an implementation
  enumerated: "one that {entry} gives"
  as-at-init: "{value} as in lock_init"
  flushed: flushed first
  unflushed: finalized with operations that no trace record names
  announced-operation: that of a callback of this kind, and in no earlier record
  an-identifier: an identifier
  after-its-start: at or after the start
  before-its-start: before the start
  after-callback: after the callback that began the operation
  before-callback: before that callback, by the device's clock
  before-delivery: before the record is delivered
  after-delivery: after it, by the device's clock
  while-tracing: that of an operation while tracing was on
  while-halted: of one while it was paused or stopped
  lent-buffer: one that buffer_request provided
  other-buffer: another
  handed-back: handed back before the runtime ends
  never-handed-back: kept
  allocated: the allocated memory
  other-end: the other end of the copy
  an-answer: an answer
  memory-fault: a memory fault
  work: a state of work
  work-or-overhead: a state of work or overhead
  awaited-object: the awaited object's
  as-at-acquire: that of mutex_acquire
  task: "task {id}"
  task-of-step: "the task of this {kind}"
  possible-status: a status that this task can have
  doacross: "one {type} of the current task for each loop"
  iteration: "iteration {value}"
  dependences: "{items}"
conditions: {has: with, lacks: without, not: other than, one_of: with exactly one of, any_of: with any of}
