$schema: https://json-schema.org/draft/2020-12/schema
title: What the recorder writes beyond the callbacks' parameters
type: object
additionalProperties: false
required: [version, records]
properties:
  version: {const: 1, description: The version of this file format.}
  creates:
    type: object
    additionalProperties:
      type: object
      additionalProperties: false
      properties:
        new: {$ref: "#/$defs/names"}
        fresh: {$ref: "#/$defs/names"}
        if_unset: {$ref: "#/$defs/names"}
        if_flag: {type: string}
  arrays: {type: object, additionalProperties: {$ref: "#/$defs/texts"}}
  chunk_kinds: {$ref: "#/$defs/names"}
  unpacked:
    type: object
    additionalProperties:
      type: object
      additionalProperties: {type: object, required: [record, when]}
  device_callbacks: {$ref: "#/$defs/names"}
  inquiry_hooks: {$ref: "#/$defs/texts"}
  thinning:
    type: object
    additionalProperties: {$ref: "#/$defs/texts", propertyNames: {enum: [before, after]}}
  records: {$ref: "#/$defs/records"}
  notes: {$ref: "#/$defs/records"}
  callers: {$ref: "#/$defs/texts"}
  launchers:
    type: array
    items:
      type: object
      additionalProperties: false
      required: [rank]
      properties: {rank: {type: string}, size: {type: string}, job: {$ref: "#/$defs/names"}}
$defs:
  names: {type: array, items: {type: string}}
  texts: {type: object, additionalProperties: {type: string}}
  records:
    type: object
    additionalProperties:
      type: object
      maxProperties: 32
      additionalProperties:
        oneOf:
          - enum: [int, unsigned int, number, unsigned, data, id, address, text, words]
          - {$ref: "#/$defs/texts", minProperties: 1, maxProperties: 1, propertyNames: {enum: [enum, flags]}}
