$schema: https://json-schema.org/draft/2020-12/schema
title: The words for violations
type: object
additionalProperties: false
required: [version, problems, terms, conditions]
properties:
  version: {const: 1}
  problems: &texts {type: object, additionalProperties: {type: string}}
  terms: *texts
  conditions: *texts
