$schema: https://json-schema.org/draft/2020-12/schema
title: What the truth of a play holds
type: object
additionalProperties: false
required: [version, counts, times]
properties:
  version: {const: 1, description: The version of this file format.}
  counts:
    type: object
    additionalProperties:
      type: object
      additionalProperties: false
      required: [at, says]
      properties:
        at: &selector {type: object, required: [event], properties: {event: {type: string}}}
        adds: {type: string}
        says: {type: string}
  times:
    type: object
    additionalProperties:
      type: object
      additionalProperties: false
      required: [from, by, says]
      properties:
        from: *selector
        to: *selector
        by: {type: array, minItems: 1, items: {type: string}}
        says: {type: string}
