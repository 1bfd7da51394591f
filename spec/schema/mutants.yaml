$schema: https://json-schema.org/draft/2020-12/schema
title: The mutants of a valid trace that may be valid too
type: object
additionalProperties: false
required: [version, allowed]
properties:
  version: {const: 1}
  allowed:
    type: array
    items:
      type: object
      additionalProperties: false
      required: [because, mutations, event]
      properties:
        because: {type: string}
        mutations: {type: array, items: {enum: [drop, repeat, reorder, kind, id, chunk]}}
        event: {type: object}
        arguments: {type: array, items: {type: string}}
        other: {type: object}
