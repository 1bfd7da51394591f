$schema: https://json-schema.org/draft/2020-12/schema
title: The events of routines and constructs
type: object
additionalProperties: false
required: [version, routines, events, payloads]
properties:
  version: {const: 1}
  routines:
    type: object
    additionalProperties:
      type: object
      additionalProperties: false
      required: [section, emits]
      properties:
        section: {type: string}
        only: {type: boolean}
        may: {type: boolean}
        values: {type: array, items: {type: string}}
        emits: {type: object, additionalProperties: {$ref: '#/$defs/arguments'}}
  events:
    type: object
    additionalProperties:
      type: object
      additionalProperties: false
      required: [section, arguments]
      properties:
        section: {type: string}
        arguments: {$ref: '#/$defs/arguments'}
  payloads:
    type: object
    additionalProperties:
      type: object
      additionalProperties: false
      required: [section, selector, argument, holds]
      properties:
        section: {type: string}
        selector: {type: string}
        argument: {type: string}
        holds:
          type: object
          additionalProperties:
            type: object
            additionalProperties: false
            required: [member]
            properties:
              member: {type: string}
              points_to: {type: string}
$defs:
  arguments:
    type: object
    additionalProperties: {type: array, minItems: 1, items: {type: string}}
