$schema: https://json-schema.org/draft/2020-12/schema
title: A baseline of accepted findings; a JSON report is one too
type: object
required: [version, findings]
properties:
  version: {const: 1, description: The version of this file format.}
  findings:
    type: array
    items:
      type: object
      required: [rule, path, line, source_line]
      properties:
        rule: {type: string}
        path: {type: string, description: Relative to the baseline's folder.}
        line: {type: integer, description: Only tells identical lines apart.}
        source_line: {type: [string, "null"]}
