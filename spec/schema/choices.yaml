$schema: https://json-schema.org/draft/2020-12/schema
title: What the specification leaves to a runtime, and a gate keeps
type: object
additionalProperties: false
required: [version, words, choices]
properties:
  version: {const: 1, description: The version of this file format.}
  words: {type: object, additionalProperties: {type: object, additionalProperties: {type: string}}}
  choices:
    type: array
    items:
      type: object
      additionalProperties: false
      required: [at, of]
      properties:
        at: {type: object, required: [event], description: "Selects events or records, as in spec/sequences/."}
        of: {type: array, items: {type: string}, description: The fields to keep.}
        words: {type: string, description: 'One of the lists above, for a value that differs from run to run.'}
