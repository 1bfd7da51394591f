$schema: https://json-schema.org/draft/2020-12/schema
title: How one runtime spells its OMPT code
type: object
additionalProperties: false
required: [version, runtime, signs, callbacks]
properties:
  version: {const: 1, description: The version of this file format.}
  runtime: {type: string, description: The runtime's name.}
  signs:
    type: string
    format: regex
    description: A file that mentions OMPT and matches this is the runtime's.
  callbacks:
    $ref: '#/$defs/templates'
    description: Expressions for an event's callback; EVENT stands for the event.
  flags:
    $ref: '#/$defs/templates'
    description: Expressions that are true when the event has a callback.
  has_tool: {type: string, description: An expression that is true when a tool is active.}
  status_macro:
    type: string
    pattern: '^\w*EVENT\w*$'
    description: The macro that gives ompt_set_callback's answer for the event.
  code_addresses: {$ref: '#/$defs/names', description: Names whose value is a code address.}
  generated_headers:
    $ref: '#/$defs/names'
    description: Headers that an unconfigured tree lacks and that declare no OMPT name.
  event_macros:
    description: >-
      Macros of its omp-tools.h that call their argument with the name, type and number of each
      event that matches. Only the built-in profiles' are used, for tools that rely on them.
    type: object
    additionalProperties: {type: string, format: regex}
  switches: {$ref: '#/$defs/names', description: Macros that are 1 in a full OMPT build.}
  builds:
    description: Reduced builds that must still compile.
    type: array
    items:
      type: object
      additionalProperties: false
      required: [name, macros]
      properties:
        name: {type: string}
        macros: {type: object, additionalProperties: {type: boolean}}
        lacks: {$ref: '#/$defs/names', description: Globals that it does not have.}
        skips: {$ref: '#/$defs/names', description: Globs for files that it does not compile.}
  entry_points:
    description: The entry of routines.yaml that each function implements.
    type: object
    additionalProperties: {type: string}
  roles:
    description: >-
      For roles of meanings.yaml, the names of the members, parameters, functions and macros that
      have them. A local variable has the role of its value. Return addresses are `code_addresses`.
    type: object
    additionalProperties: {$ref: '#/$defs/regex'}
  indexed_by:
    description: For an array, the role of its index.
    type: object
    additionalProperties: {type: string}
  outputs:
    description: For a function, the name of what it writes through each argument.
    type: object
    additionalProperties: {type: array, items: {type: [string, 'null']}}
  ancestors:
    $ref: '#/$defs/regex'
    description: Members and calls, without blanks, that lead from a task or region to its ancestor.
  records:
    description: Types that hold state for tools, and the names of the runtime's own objects of each.
    type: object
    additionalProperties: {$ref: '#/$defs/regex'}
  thread_state:
    description: Where a thread's state and wait id are kept.
    type: object
    additionalProperties: false
    required: [state, wait_id]
    properties:
      state: {type: string, description: The member.}
      wait_id: {type: string, description: The member.}
      record: {type: string, description: The member that holds both.}
      setters:
        description: Functions that write their last argument to one of them.
        type: object
        additionalProperties: {enum: [state, wait_id]}
  called_by_programs: {$ref: '#/$defs/regex', description: The functions that programs call, unless static.}
  internal: {$ref: '#/$defs/regex', description: Functions that only the runtime calls.}
  bystanders:
    $ref: '#/$defs/regex'
    description: Functions and macros with OMPT in their names that change no frame or state, and emit nothing.
  return_addresses:
    description: The functions and macros by which a return address gets to a callback.
    type: object
    additionalProperties: false
    required: [takes]
    properties:
      takes: {$ref: '#/$defs/names', description: Give that of the function at a level, 0 being this one.}
      stores: {$ref: '#/$defs/names', description: Keep this function's for a thread, unless one is kept.}
      loads: {$ref: '#/$defs/names', description: Give the kept one, and forget it.}
      loads_or_takes: {$ref: '#/$defs/names', description: The same, or else this function's.}
      guard: {type: string, description: A store that is defined with this class ends with its block.}
      loaded_by: {$ref: '#/$defs/regex', description: Functions of other files that load one.}
  suspends_the_task:
    $ref: '#/$defs/regex'
    description: Functions of other files whose caller must have set the task's enter_frame.
  hands_over: {$ref: '#/$defs/undone', description: Functions that leave these set, for another to undo.}
  takes_over: {$ref: '#/$defs/undone', description: Functions that must undo these for another.}
  deeds:
    description: For steps in the orders of meanings.yaml that are no events, the calls that do them.
    type: object
    additionalProperties: {$ref: '#/$defs/regex'}
  kinds:
    description: >-
      For a test of the runtime's own kinds, the enumerators that fit. The test is a name, or the
      end of an expression; ! and && may be used.
    type: object
    additionalProperties: {$ref: '#/$defs/names'}
  regions:
    description: The function that ends what each function begins.
    type: object
    additionalProperties: {type: string}
  closed_in_place:
    $ref: '#/$defs/names'
    description: Kinds of region that any other function must end itself.
  emitted_elsewhere:
    description: Events that another library emits, and where it lies from the status macros.
    type: object
    additionalProperties: false
    required: [events, folders]
    properties:
      events: {type: string, format: regex}
      folders: {$ref: '#/$defs/names'}
  lit:
    description: The runtime's lit suite.
    type: object
    additionalProperties: false
    required: [feature, ompt_headers, event_printer, printed_event_prefix, computed_features, usual_features, delays, waits]
    properties:
      feature: {type: string, description: The feature that a build with OMPT has.}
      ompt_headers: {$ref: '#/$defs/names', description: Including one makes a test need OMPT.}
      event_printer: {type: string, description: The header whose tool prints events.}
      printed_event_prefix: {type: string}
      computed_features: {type: string, format: regex, description: Features not spelt out in lit.cfg.}
      usual_features: {$ref: '#/$defs/names', description: Assumed when there is no lit.cfg.}
      delays: {$ref: '#/$defs/names'}
      waits: {$ref: '#/$defs/names', description: Calls that wait for another thread.}
$defs:
  names: {type: array, items: {type: string}}
  templates: {type: array, minItems: 1, items: {type: string, pattern: EVENT}}
  regex: {type: string, format: regex}
  undone:
    type: object
    additionalProperties: {type: array, items: {enum: [enter_frame, exit_frame, state]}}
