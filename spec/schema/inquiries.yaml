$schema: https://json-schema.org/draft/2020-12/schema
title: The records that hold what entry points answered
type: object
additionalProperties: false
required: [version, records, places, optional_device_entry_points]
properties:
  version: {const: 1}
  records:
    type: object
    additionalProperties:
      type: object
      maxProperties: 32
      additionalProperties:
        oneOf:
          - enum: [number, unsigned, id, address, text]
          - {type: object, minProperties: 1, maxProperties: 1, propertyNames: {enum: [enum, flags]}}
  places: {type: object, additionalProperties: {type: string}}
  optional_device_entry_points: {type: array, items: {type: string}}
