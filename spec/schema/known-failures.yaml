$schema: https://json-schema.org/draft/2020-12/schema
title: The failures that `ompt-lint conform --known` accepts
type: object
additionalProperties: false
required: [version, failures]
properties:
  version: {const: 1, description: The version of this file format.}
  failures:
    type: array
    items:
      type: object
      additionalProperties: false
      required: [scenario]
      properties:
        scenario: {type: string, description: "A name, or a shell-style pattern like the next three."}
        requirement: {type: string}
        runtime: {type: string, description: As given to --runtime.}
        compiler: {type: string, description: 'Such as "clang 19".'}
        reason: {type: string}
