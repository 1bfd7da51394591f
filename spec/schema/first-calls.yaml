$schema: https://json-schema.org/draft/2020-12/schema
title: The routines that a `routine` step may call
type: object
additionalProperties: false
required: [version, routines]
properties:
  version: {const: 1}
  routines:
    type: object
    additionalProperties:
      type: object
      additionalProperties: false
      properties:
        void: {type: boolean}
        arguments: {type: array, items: {type: [integer, string]}}
