$schema: https://json-schema.org/draft/2020-12/schema
title: What the arguments of events mean, and how events relate
type: object
additionalProperties: false
required: [version, roles, about_the_current_task, of_different_tasks, last_events, must_be_null,
           may_end_a_region, flag_groups, goes_with, wait_states, states_with_id, one_mutex, pairs, orders]
properties:
  version: {const: 1}
  roles:
    type: object
    additionalProperties:
      type: object
      additionalProperties: false
      required: [is]
      properties:
        is: {type: string, description: Its wording in a message.}
        parameters: {$ref: '#/$defs/names', description: The callbacks' parameters that have it.}
        members: {$ref: '#/$defs/names', description: The members of the interface's types that do.}
        also: {$ref: '#/$defs/names', description: Roles that it can stand for too.}
        only_in_events: {type: boolean, description: Elsewhere the runtime uses its names loosely.}
        is_the_tools: {type: boolean, description: A tool may write to it.}
  about_the_current_task: {$ref: '#/$defs/names'}
  of_different_tasks: {$ref: '#/$defs/groups'}
  last_events: {type: object, additionalProperties: {$ref: '#/$defs/names'}}
  must_be_null:
    type: array
    items:
      type: object
      additionalProperties: false
      required: [events, parameter, when]
      properties:
        events: {$ref: '#/$defs/names'}
        parameter: {type: string}
        when: {type: object, additionalProperties: {$ref: '#/$defs/names'}}
  may_end_a_region: {$ref: '#/$defs/names'}
  flag_groups: {$ref: '#/$defs/groups'}
  goes_with: {type: object, additionalProperties: {$ref: '#/$defs/names'}}
  wait_states: {type: string, format: regex}
  states_with_id: {$ref: '#/$defs/names'}
  one_mutex: {$ref: '#/$defs/groups'}
  pairs:
    type: array
    items:
      type: object
      additionalProperties: false
      required: [begin, end]
      properties:
        begin: {type: string}
        end: {type: string}
        or: {$ref: '#/$defs/names', description: Events that may come in place of the end.}
        unless: {$ref: '#/$defs/names'}
  orders:
    type: array
    items:
      type: object
      additionalProperties: false
      required: [section, steps]
      properties: {section: {type: string}, steps: {$ref: '#/$defs/names'}}
$defs:
  names: {type: array, minItems: 1, items: {type: string}}
  groups: {type: array, items: {$ref: '#/$defs/names'}}
