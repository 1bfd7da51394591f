$schema: https://json-schema.org/draft/2020-12/schema
title: The failures that `ompt-lint conform --known` accepts
type: object
additionalProperties: false
required: [version, failures]
properties:
  version: {enum: [1, 2, 3], description: The version of this file format.}
  answers:
    description: By runtime, or "*", the callbacks that were not promised. Any other must be.
    type: object
    additionalProperties: {type: object, additionalProperties: {type: string}}
  unsupported:
    description: The scenarios that could not be judged. Any other must be.
    type: array
    items: {$ref: '#/properties/failures/items'}
  choices:
    description: By runtime, or "*", what it chose where the specification leaves it free.
    type: object
    additionalProperties:
      type: object
      additionalProperties: false
      required: [scenarios, questions]
      properties:
        scenarios: {type: array, items: {type: string}, description: Only these are held to the answers.}
        questions:
          type: object
          additionalProperties:
            type: [string, array, object]
            items: {type: string}
            additionalProperties: false
            required: [usual, but]
            properties:
              usual:
                description: The answer, a list of which any may come, or "any".
                type: [string, array]
                items: {type: string}
              but:
                description: By scenario and step, where the answer is another.
                type: object
                additionalProperties:
                  type: object
                  additionalProperties: {type: [string, array], items: {type: string}}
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
        sometimes: {type: boolean, description: "Some runs lack it, so one that does is no sign of a fix."}
        found:
          description: For each finding, how often it may come at each step. Without this, anything may.
          type: object
          additionalProperties:
            anyOf:
              - {const: any, description: At any step and any number of times.}
              - type: object
                additionalProperties: {anyOf: [{type: integer, minimum: 0}, {const: any}]}
