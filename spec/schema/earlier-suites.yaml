$schema: https://json-schema.org/draft/2020-12/schema
title: What the releases had that wrote earlier formats of known failures
type: object
additionalProperties: false
required: [version, versions]
properties:
  version: {const: 1}
  versions:
    type: object
    additionalProperties:
      type: object
      additionalProperties: false
      required: [suite, requirements, callbacks]
      properties: {suite: &names {type: array, items: {type: string}}, requirements: *names, callbacks: *names}
