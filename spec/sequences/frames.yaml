version: 1
requirements:
  - id: frames.exit-set
    says: a task that has frames on the stack has an exit_frame, but for the outermost initial task
    section: "33.15"
    inquiry: {check: exit_set}
  - id: frames.enter-cleared
    says: enter_frame is none while a task runs its own code
    section: "33.15"
    inquiry: {check: enter_cleared}
  - id: frames.enter-set
    says: a task that starts another, or is suspended for one, has an enter_frame
    section: "33.15"
    covers: ["34.3.1", "34.5.1"]
    inquiry: {check: enter_set, with_frame: [parallel_begin, task_create]}
  - id: frames.order
    says: frames are on the stack, and those of an ancestor lie beyond those of its descendants
    section: "33.15"
    inquiry: {check: stack_order}
  - id: frames.owner-flag
    says: a frame's flags tell whether it belongs to the runtime or to the program
    section: "33.16"
    inquiry: {check: flags_owner}
  # The text describes these four, but does not plainly demand them of every call and every task.
  - id: frames.enter-in-runtime
    says: without enter_frame in a callback, a tool cannot hide the runtime's frames
    section: "33.15"
    severity: note
    inquiry: {check: enter_in_runtime}
  - id: frames.kind-flag
    says: without the kind of address in its flags, a tool must guess which frame is meant
    section: "33.16"
    severity: note
    inquiry: {check: flags_kind}
  - id: frames.boundary
    says: a frame deep in the runtime leaves some of the runtime's frames among the task's
    section: "33.15"
    severity: note
    inquiry: {check: at_boundary}
  - id: frames.cleared-at-end
    says: in the barrier that closes its region, a task has no frames left to point to
    section: "33.15"
    severity: note
    inquiry: {check: exit_cleared}
