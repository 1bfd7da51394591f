$schema: https://json-schema.org/draft/2020-12/schema
title: The findings that `ompt-lint exercise --known` accepts
type: object
additionalProperties: false
required: [version, findings]
properties:
  version: {const: 1, description: The version of this file format.}
  findings:
    type: array
    items:
      type: object
      additionalProperties: false
      required: [rule]
      properties:
        rule: {type: string, description: "The rule without `exercise/`."}
        what: {type: string, description: "How the tool fails, or the name that it misuses."}
        within: {type: string, description: "The tool's function, or else the callback."}
        reason: {type: string}
