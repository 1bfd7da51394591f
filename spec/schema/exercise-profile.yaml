$schema: https://json-schema.org/draft/2020-12/schema
title: What the stand-in runtime of `exercise` may do
type: object
additionalProperties: false
required: [version, version_macros, liberties, allowances, lifetimes, independent,
           wait_states, arguments, vendor_prefixes, routines, companion_routines, extra_scenarios]
properties:
  version: {const: 1, description: The version of this file format.}
  version_macros: {type: object, additionalProperties: {type: integer}}
  liberties:
    type: object
    additionalProperties:
      type: object
      additionalProperties: false
      required: [by, chance, section, says]
      properties:
        by: {enum: [trace, runtime, answers]}
        chance: {type: number, exclusiveMinimum: 0, exclusiveMaximum: 1}
        section: {type: string}
        says: {type: string}
        since: {enum: ["5.0", "5.1", "5.2", "6.0"]}
        steady: {type: boolean}
        answer: {type: string}
  allowances: {type: array, items: {$ref: "#/$defs/reason", required: [at]}}
  lifetimes: {type: object, additionalProperties: {$ref: "#/$defs/reason"}}
  independent: {type: array, items: {type: object}}
  wait_states: {$ref: "#/$defs/texts"}
  arguments: {$ref: "#/$defs/texts"}
  vendor_prefixes: {$ref: "#/$defs/names"}
  routines: {type: object, additionalProperties: {$ref: "#/$defs/texts"}}
  companion_routines: {$ref: "#/$defs/texts"}
  extra_scenarios: {type: object, additionalProperties: {type: array}}
$defs:
  names: {type: array, items: {type: string}}
  texts: {type: object, additionalProperties: {type: string}}
  reason:
    type: object
    additionalProperties: false
    required: [section, says]
    properties: {at: {type: object}, section: {type: string}, says: {type: string}}
