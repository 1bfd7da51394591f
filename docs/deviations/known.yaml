# Written by benchmarks/deviations.py.
version: 1
failures:
- scenario: nested-reduction
  compiler: clang *
  requirement: run.result
  reason: A reduction in a task spoils the enclosing reduction
- scenario: nest-lock-owner
  compiler: clang *
  requirement: run.result
  reason: A nestable lock belongs to the thread, not the task
- scenario: distribute-overflow
  compiler: clang *
  requirement: run.result
  reason: A chunked `distribute` near INT_MAX runs past its end
- scenario: static-overflow
  compiler: clang *
  requirement: run.result
  reason: A chunked static loop near INT_MAX runs past its end
- scenario: simd-static-repeats
  compiler: clang *
  requirement: run.result
  reason: '`schedule(simd: static, N)` runs iterations several times'
- scenario: loop-after-cancel
  compiler: clang *
  requirement: run.result
  reason: The dynamic loop after a cancelled one loses iterations
- scenario: race-lost-task
  compiler: clang *
  requirement: run.result
  reason: A task with a `mutexinoutset` dependence never runs
- scenario: taskwait-depend-abort
  compiler: clang *
  requirement: run.no-crash
  reason: '`taskwait depend` in a task aborts under a tool'
- scenario: teams-serialized-abort
  compiler: clang *
  requirement: run.no-crash
  reason: A team nested in a serialized region of a league aborts
- scenario: hard-pause
  compiler: clang *
  requirement: run.no-crash
  reason: The construct after a hard pause aborts
- scenario: cancel-by-one-thread
  compiler: clang *
  requirement: run.no-hang
  reason: '`cancel parallel` by one thread hangs'
- scenario: race-mutexinoutset
  compiler: clang *
  requirement: run.no-hang
  reason: '`mutexinoutset` tasks of an undeferred taskloop hang'
- scenario: static-chunks
  compiler: clang *
  requirement: worksharing.chunks
  reason: A static schedule dispatches only each thread's first chunk
- scenario: distribute-chunks
  compiler: clang *
  requirement: worksharing.distribute-chunks
  reason: '`distribute` dispatches only each team''s first chunk'
- scenario: static-one-thread
  compiler: clang *
  requirement: worksharing.chunks
  reason: A static loop of one thread dispatches nothing
- scenario: sections-dispatch
  compiler: clang *
  requirement: worksharing.section-dispatch
  reason: '`sections` dispatches once for each thread, not each section'
- scenario: taskloop-chunks
  compiler: clang *
  requirement: tasks.taskloop-chunks
  reason: A taskloop's chunk is lost if its task starts at once
- scenario: zero-trip-loop
  compiler: clang *
  requirement: worksharing.loop
  reason: A loop without iterations has no `work` events
- scenario: zero-trip-unsigned-taskloop
  compiler: clang *
  requirement: worksharing.count
  reason: An empty taskloop with an unsigned index counts 2^32 iterations
- scenario: cancelled-loop-end
  compiler: clang *
  requirement: worksharing.loop
  reason: A cancelled dynamic loop never ends
- scenario: atomic-reduction
  compiler: clang *
  requirement: worksharing.reduction
  reason: A reduction by atomics has no events
- scenario: task-in-serialized-region
  compiler: clang *
  requirement: worksharing.binding
  reason: '`single` and `masked` name the wrong task under a serialized task'
- scenario: doacross-one-thread
  compiler: clang *
  requirement: locks.doacross
  reason: A doacross loop of one thread has no `dependences`
- scenario: cancel-barrier-kind
  compiler: clang *
  requirement: sync.extra-barrier
  reason: Leaving a cancelled region adds a barrier of the wrong kind
- scenario: cancel-at-barrier
  compiler: clang *
  requirement: cancel.detected
  reason: Cancellation that a barrier detects is not reported
- scenario: league-serialized-region
  compiler: clang *
  requirement: parallel.region
  reason: A serialized region deep in a league is not reported
- scenario: league-task-binding
  compiler: clang *
  requirement: sync.binding
  reason: After a task in a league, the closing barrier names another task
- scenario: race-region-after-league
  compiler: clang *
  requirement: parallel.implicit-task-pairs
  reason: A league's initial task ends as an implicit task
- scenario: race-shrinking-team
  compiler: clang *
  requirement: parallel.implicit-task
  reason: A thread that a smaller team leaves behind loses its end events
- scenario: race-parallel-end
  compiler: clang *
  requirement: parallel.pairs
  reason: '`parallel_end` names another thread''s region'
- scenario: untied-switch
  compiler: clang *
  requirement: tasks.binding
  reason: An untied task is switched to from itself
- scenario: race-untied-discarded
  compiler: clang *
  requirement: cancel.discarded
  reason: An untied task is discarded after it has begun
- scenario: undeferred-dependences
  compiler: clang *
  requirement: tasks.dependences
  reason: An undeferred task's dependences go to a taskwait
- scenario: taskwait-inoutset
  compiler: clang *
  requirement: tasks.dependences
  reason: '`taskwait depend(inoutset)` has no valid dependence type'
- scenario: untied-taskloop
  compiler: clang *
  requirement: tasks.flags
  reason: The tasks of an untied taskloop lack `ompt_task_untied`
- scenario: mergeable
  compiler: clang *
  requirement: tasks.mergeable-flag
  reason: A mergeable task lacks `ompt_task_mergeable`
- scenario: target-task
  compiler: clang *
  requirement: target.task
  reason: A device construct creates no target task
- scenario: target-helper-masked
  compiler: clang *
  requirement: parallel.masked-pairs
  reason: '`target nowait` begins a masked region that never ends'
- scenario: implicit-task-end
  compiler: clang *
  requirement: parallel.end-arguments
  reason: An implicit task's end keeps the arguments of its begin
- scenario: atomic
  compiler: clang *
  requirement: locks.atomic
  reason: '`atomic` has no mutex events'
- scenario: one-team
  compiler: clang *
  requirement: parallel.league-region
  reason: A league of one team gives its task another region
- scenario: copyprivate-barrier
  compiler: clang *
  requirement: sync.workshare-barrier
  reason: '`single copyprivate` ends with a barrier of the wrong kind'
- scenario: task-reduction
  compiler: clang *
  requirement: worksharing.reduction
  reason: A task reduction has no events
- scenario: control-tool-first
  compiler: clang *
  requirement: tool.control
  reason: '`omp_control_tool` as the first call finds no tool'
- scenario: first-routine
  compiler: clang *
  requirement: start.before-routine
  reason: Some routines return before the tool has started
- scenario: first-flush
  compiler: clang *
  requirement: threads.flush
  reason: '`flush` as the first construct has no event'
- scenario: device-count
  compiler: clang *
  requirement: inquiry.devices
  reason: '`ompt_get_num_devices` always answers 1'
- scenario: both-forms
  compiler: clang *
  requirement: start.both-forms
  reason: Both forms of a device callback are promised
- scenario: mandatory-callbacks
  compiler: clang *
  requirement: start.mandatory-callbacks
  reason: A callback that every runtime must have is refused
- scenario: get-callback
  compiler: clang *
  requirement: inquiry.get-callback
  reason: '`ompt_get_callback` finds nothing in the initializer'
- scenario: partition-overrun
  compiler: clang *
  requirement: inquiry.places
  reason: '`ompt_get_partition_place_nums` writes past a small array'
- scenario: foreign-thread
  compiler: clang *
  requirement: inquiry.foreign-thread
  reason: A thread outside OpenMP is said to work
- scenario: taskloop-address
  compiler: clang *
  requirement: addresses.not-in-runtime
  reason: A taskloop's return address lies in the runtime
- scenario: cancel-barrier-address
  compiler: clang *
  requirement: addresses.not-in-runtime
  reason: A cancellable barrier's return address lies in the runtime
- scenario: task-modifier-address
  compiler: clang *
  requirement: addresses.not-in-runtime
  reason: A `task` reduction begins a taskgroup whose return address lies in the runtime
- scenario: taskgroup-enter-frame
  compiler: clang *
  requirement: frames.enter-set
  reason: A task that waits at the end of a taskgroup has no `enter_frame`
- scenario: stale-enter-frame
  compiler: clang *
  requirement: frames.enter-cleared
  reason: '`enter_frame` stays set after a task with dependences'
- scenario: serialized-exit-frame
  compiler: clang *
  requirement: frames.order
  reason: A serialized region's `exit_frame` has returned
- scenario: league-ancestors
  compiler: clang *
  requirement: inquiry.task-details
  reason: In a league, the entry points describe the runtime's own region
- scenario: undeferred-task-info
  compiler: clang *
  requirement: inquiry.tasks
  reason: '`ompt_get_task_info` names an undeferred task too early'
- scenario: device-lookup
  compiler: clang *
  requirement: target.tracing-entry-points
  reason: A device offers a lookup that lacks the tracing entry points
- scenario: taskwait-state
  compiler: clang *
  requirement: states.waiting
  reason: A thread that waits for tasks is said to work
- scenario: critical-state
  compiler: clang *
  requirement: states.waiting
  reason: A thread that waits for `critical` is said to wait for a lock
- scenario: zero-trip-taskloop
  compiler: gcc *
  requirement: run.result
  reason: An empty taskloop with a stride runs its body
- scenario: downward-taskloop
  compiler: gcc *
  requirement: run.result
  reason: A taskloop that counts down runs an iteration too many
- scenario: cancel-outlives-region
  compiler: gcc *
  requirement: run.result
  reason: In a league, cancellation outlives its region
- scenario: cancel-reaches-outer-region
  compiler: gcc *
  requirement: run.result
  reason: Cancelling a serialized region discards tasks of the one around it
- scenario: doacross-one-thread
  compiler: gcc *
  requirement: run.no-crash
  reason: A doacross loop of one thread crashes
- scenario: undeferred-untied
  compiler: gcc *
  requirement: run.no-crash
  reason: An undeferred untied task crashes when it waits for tasks
- scenario: hang-after-cancel
  compiler: gcc *
  requirement: run.no-hang
  reason: The region after a cancelled loop hangs
- scenario: race-cancel-after-barrier
  compiler: gcc *
  requirement: parallel.implicit-task
  reason: '`cancel parallel` just after a barrier strands a thread'
- scenario: taskloop-before-cancel
  compiler: gcc *
  requirement: cancel.detected
  reason: Threads leave a cancellable region after a taskloop
- scenario: inline-constructs
  compiler: gcc *
  requirement: worksharing.loop
  reason: Constructs that gcc compiles inline have no events
- scenario: barrier-kind
  compiler: gcc *
  requirement: sync.barrier
  reason: Explicit and worksharing barriers are reported as the implementation's
- scenario: sections-as-loop
  compiler: gcc *
  requirement: worksharing.sections
  reason: '`sections` is reported as a loop'
- scenario: chunks-by-index
  compiler: gcc *
  requirement: worksharing.chunks
  reason: Chunks are given in values of the loop variable
- scenario: single-end
  compiler: gcc *
  requirement: worksharing.single
  reason: The executor of `single` never ends
- scenario: nested-serialized
  compiler: gcc *
  requirement: parallel.pairs
  reason: The middle of three serialized regions ends as the outer one
- scenario: league-ids
  compiler: gcc *
  requirement: parallel.pairs
  reason: A serialized region in a league takes over the league's ids
- scenario: league-stale-data
  compiler: gcc *
  requirement: tool.fresh-data
  reason: A league's initial task starts with an earlier task's data
- scenario: barrier-after-league
  compiler: gcc *
  requirement: sync.parallel-barrier
  reason: The region after a league ends with a teams barrier
- scenario: invoker
  compiler: gcc *
  requirement: inquiry.invoker
  reason: The program is said to call a region's code
- scenario: task-modifier-frame
  compiler: gcc *
  requirement: frames.enter-set
  reason: A region with a `task` reduction begins without the encountering task's frame
- scenario: chunks-from-one
  compiler: flang *
  requirement: worksharing.chunks
  reason: Fortran's chunks are counted from 1
- scenario: sections-as-loop
  compiler: flang *
  requirement: worksharing.sections
  reason: '`sections` is reported as a static loop'
- scenario: workshare-as-single
  compiler: flang *
  requirement: worksharing.workshare
  reason: '`workshare` is reported as `single`'
