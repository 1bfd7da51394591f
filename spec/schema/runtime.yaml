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
