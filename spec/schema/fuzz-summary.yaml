$schema: https://json-schema.org/draft/2020-12/schema
title: The part of a campaign's summary.json that `ompt-lint fuzz --known` reads
type: object
required: [version, defects]
properties:
  version: {const: 1, description: The version of this file format.}
  defects:
    type: array
    items:
      $ref: '#/$defs/group'
      properties:
        also: {type: array, items: {$ref: '#/$defs/group'}}
  known: {type: array, items: {$ref: '#/$defs/group'}}
$defs:
  group:
    type: object
    anyOf:
      - required: [requirement, construct, compiler, kind]
      - {required: [deviation], properties: {deviation: {type: string}}}
      - {required: [signatures], properties: {signatures: {minItems: 1}}}
    properties:
      deviation: {type: [string, "null"]}
      signatures: {type: array, items: {type: object, additionalProperties: {type: [string, array]}}}
      requirement: {type: string}
      construct: {type: [string, array]}
      compiler: {type: [string, array]}
      kind: {type: string}
