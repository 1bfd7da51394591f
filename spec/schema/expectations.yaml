$schema: https://json-schema.org/draft/2020-12/schema
title: The causes that `--known` accepts
type: object
additionalProperties: false
required: [version, causes]
properties:
  version: {const: 4, description: The version of this file format.}
  causes:
    type: [array, "null"]
    items:
      type: object
      additionalProperties: false
      properties:
        deviation: {type: string, description: The id of a known deviation.}
        signatures:
          description: Any that fits is accepted. A field that is left out may be anything.
          type: array
          items:
            type: object
            additionalProperties: false
            properties:
              requirement: &pattern
                description: A shell-style pattern, or a list of them.
                type: [string, array]
                items: {type: string}
              rule: *pattern
              problem: *pattern
              entry: *pattern
              level: *pattern
              event: *pattern
              kind: *pattern
              endpoint: *pattern
              argument: *pattern
              found: *pattern
              function: *pattern
        scenario: *pattern
        runtime: *pattern
        compiler: *pattern
        construct: *pattern
        reason: {type: string}
        sometimes: {type: boolean, description: "Some runs lack it, so it is never stale."}
      if: {not: {required: [deviation]}}
      then: {required: [signatures]}
