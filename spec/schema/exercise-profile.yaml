$schema: https://json-schema.org/draft/2020-12/schema
title: What the stand-in runtime of `exercise` may do
type: object
additionalProperties: false
required: [version, liberties, deviations, allowances, lifetimes, independent,
           wait_states, arguments, ambient_variables, secrets, vendor_prefixes, routines,
           companion_routines, extra_scenarios]
properties:
  version: {const: 1, description: The version of this file format.}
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
        caveat: {type: string}
  deviations:
    type: object
    additionalProperties:
      type: object
      additionalProperties: false
      required: [chance]
      properties:
        chance: {type: number, exclusiveMinimum: 0, exclusiveMaximum: 1}
        steps: {$ref: "#/$defs/names"}
        edits:
          type: array
          items:
            type: object
            additionalProperties: false
            required: [at]
            oneOf: [{required: [lost]}, {required: [shown]}]
            properties:
              at: {type: object}
              after: {type: object}
              within: {type: string}
              lost: {const: true}
              shown: {type: object}
  allowances: {type: array, items: {$ref: "#/$defs/reason", required: [at]}}
  lifetimes: {type: object, additionalProperties: {$ref: "#/$defs/reason"}}
  independent: {type: array, items: {type: object}}
  wait_states: {$ref: "#/$defs/texts"}
  arguments: {$ref: "#/$defs/texts"}
  ambient_variables: {$ref: "#/$defs/names"}
  secrets:
    type: object
    additionalProperties: false
    required: [names, values]
    properties: {names: {type: string}, values: {type: string}}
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
    properties:
      at: {type: object}
      only_in: {$ref: "#/$defs/names"}
      section: {type: string}
      says: {type: string}
