$schema: https://json-schema.org/draft/2020-12/schema
title: The sections of the specification that concern OMPT
type: object
additionalProperties: false
required: [version, sections]
properties:
  version: {const: 1}
  reasons: {type: object, additionalProperties: {type: string}}
  sections:
    type: object
    propertyNames: {pattern: '^\d+(\.\d+)*$'}
    additionalProperties:
      type: object
      additionalProperties: false
      required: [title]
      properties:
        title: {type: string}
        callbacks: {type: array, items: {type: string}}
        none: {type: string}
