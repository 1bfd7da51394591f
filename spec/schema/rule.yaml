$schema: https://json-schema.org/draft/2020-12/schema
title: An ompt-lint rule
type: object
additionalProperties: false
required: [version, id, severity, summary, check, message, why, reference, fails, passes]
properties:
  version: {const: 1, description: The version of this file format.}
  id: {type: string, pattern: '^[a-z][a-z0-9]*/[a-z0-9]+(-[a-z0-9]+)*$'}
  severity: {enum: [error, warning, note], description: An error is a certain defect.}
  summary: {type: string, description: One line for lists of rules.}
  check: {type: string, pattern: '^[a-z]+/[a-z0-9]+(-[a-z0-9]+)*$', description: The mechanism.}
  with: {type: object, description: The mechanism's parameters.}
  message: {type: string, description: 'One clause; {name} stands for a value the check gives.'}
  why: {type: string}
  reference: {type: string, description: The specification section or convention behind it.}
  since: {enum: ["5.0", "5.1", "5.2", "6.0"], description: Off when --spec is older.}
  fails: {$ref: '#/$defs/examples'}
  passes: {$ref: '#/$defs/examples'}
$defs:
  relative-path:
    type: string
    pattern: '^(?!(.*/)?\.\.?(/|$))[\w.+-]+(/[\w.+-]+)*$'
  examples:
    type: array
    minItems: 1
    items:
      type: object
      additionalProperties: false
      required: [code]
      properties:
        code: {type: string}
        path: {$ref: '#/$defs/relative-path', description: The file's name; example.c if absent.}
        files:
          description: Other files of the example's tree.
          type: object
          propertyNames: {$ref: '#/$defs/relative-path'}
          additionalProperties: {type: string}
        spec: {enum: ["5.0", "5.1", "5.2", "6.0"]}
        line: {type: integer, description: The line that must be reported.}
        says: {type: string, description: Text that the message must hold.}
        fixed: {type: string, description: The code after --fix.}
