$schema: https://json-schema.org/draft/2020-12/schema
title: The causes that `ompt-lint trace --known` accepts
type: object
additionalProperties: false
required: [version, causes]
properties:
  version: {const: 1, description: The version of this file format.}
  causes:
    type: array
    items:
      type: object
      additionalProperties: false
      properties:
        deviation: {type: string, description: The id of a known deviation.}
        requirement: {type: string}
        rule: {type: string, description: "The rule without `trace/`."}
        subject: {type: string, description: "The finding's subject, with N for each number."}
        found: {type: string, description: "What was found, with N for each number."}
        reason: {type: string}
      if: {not: {required: [deviation]}}
      then: {required: [requirement, rule, subject]}
