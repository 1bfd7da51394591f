$schema: https://json-schema.org/draft/2020-12/schema
title: What released runtimes choose where the specification leaves them free
type: object
additionalProperties: false
required: [version, answers]
properties:
  version: {const: 1, description: The version of this file format.}
  answers: {type: object, additionalProperties: {type: array, items: {type: string}}}
