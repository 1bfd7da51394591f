$schema: https://json-schema.org/draft/2020-12/schema
title: Declarations of the OMPT interface, or of a vendor's extension to it
type: object
additionalProperties: false
required: [version]
properties:
  version: {const: 1, description: The version of this file format.}
  enums:
    type: object
    propertyNames: {$ref: '#/$defs/name'}
    additionalProperties:
      type: object
      additionalProperties: false
      required: [values]
      properties:
        section: {type: string}
        since: {$ref: '#/$defs/version'}
        flags: {type: boolean, description: Values are bits that combine.}
        values:
          type: object
          propertyNames: {$ref: '#/$defs/name'}
          additionalProperties:
            type: [integer, object]
            additionalProperties: false
            required: [value]
            properties:
              value: {type: integer}
              refines: {$ref: '#/$defs/name', description: The value that it is sent instead of.}
              only_for: {$ref: '#/$defs/name', description: The one event that can get it.}
              since: {$ref: '#/$defs/version'}
              deprecated: {$ref: '#/$defs/version'}
              removed: {$ref: '#/$defs/version'}
              use: {$ref: '#/$defs/name'}
  scalars:
    type: object
    propertyNames: {$ref: '#/$defs/name'}
    additionalProperties:
      type: object
      additionalProperties: false
      required: [type]
      properties:
        type: {$ref: '#/$defs/type'}
        section: {type: string}
        since: {$ref: '#/$defs/version'}
  handles:
    description: Structs whose members only the implementation knows.
    type: object
    propertyNames: {$ref: '#/$defs/name'}
    additionalProperties:
      type: object
      additionalProperties: false
      properties:
        section: {type: string}
        since: {$ref: '#/$defs/version'}
  constants:
    type: object
    propertyNames: {$ref: '#/$defs/name'}
    additionalProperties:
      type: object
      additionalProperties: false
      required: [value]
      properties:
        value: {type: string, pattern: '^[-~{}\w]+$'}
        section: {type: string}
        since: {$ref: '#/$defs/version'}
  records:
    type: object
    propertyNames: {$ref: '#/$defs/name'}
    additionalProperties:
      type: object
      additionalProperties: false
      required: [size, members]
      properties:
        section: {type: string}
        since: {$ref: '#/$defs/version'}
        deprecated: {$ref: '#/$defs/version'}
        removed: {$ref: '#/$defs/version'}
        use: {$ref: '#/$defs/name'}
        unnamed_since: {$ref: '#/$defs/version', description: Before `since` it had no name.}
        union: {type: boolean}
        size: {type: integer, minimum: 1}
        members:
          type: array
          minItems: 1
          items:
            type: object
            additionalProperties: false
            required: [name, type]
            properties:
              name: {$ref: '#/$defs/name'}
              type: {$ref: '#/$defs/type'}
              offset: {type: integer, minimum: 0}
              formerly: {$ref: '#/$defs/name'}
              since: {$ref: '#/$defs/version'}
              deprecated: {$ref: '#/$defs/version'}
              removed: {$ref: '#/$defs/version'}
  event_enum:
    type: object
    additionalProperties: false
    required: [name, section]
    properties:
      name: {$ref: '#/$defs/name'}
      section: {type: string}
  events:
    type: object
    propertyNames: {$ref: '#/$defs/name'}
    additionalProperties:
      type: object
      additionalProperties: false
      required: [id, signature]
      properties:
        id: {type: integer}
        signature: {$ref: '#/$defs/name'}
        excludes: {$ref: '#/$defs/name', description: The event's other form.}
        since: {$ref: '#/$defs/version'}
        deprecated: {$ref: '#/$defs/version'}
        removed: {$ref: '#/$defs/version'}
        use: {$ref: '#/$defs/name'}
  functions: {$ref: '#/$defs/signatures'}
  signatures: {$ref: '#/$defs/signatures'}
  entry_points: {$ref: '#/$defs/signatures'}
$defs:
  version: {enum: ["5.0", "5.1", "5.2", "6.0"]}
  name: {type: string, pattern: '^[A-Za-z_]\w*$'}
  type: {type: string, pattern: '^[A-Za-z_][\w *]*$'}
  signatures:
    type: object
    propertyNames: {$ref: '#/$defs/name'}
    additionalProperties:
      type: object
      additionalProperties: false
      required: [returns, params]
      properties:
        section: {type: string}
        since: {$ref: '#/$defs/version'}
        deprecated: {$ref: '#/$defs/version'}
        removed: {$ref: '#/$defs/version'}
        use: {$ref: '#/$defs/name'}
        device: {type: boolean}
        returns: {$ref: '#/$defs/type'}
        params:
          type: array
          items:
            type: object
            additionalProperties: false
            required: [name, type]
            properties:
              name: {$ref: '#/$defs/name'}
              type: {$ref: '#/$defs/type'}
              nullable: {type: boolean}
              null_when:
                description: The values of other parameters with which it may be NULL.
                type: object
                additionalProperties: {type: array, items: {$ref: '#/$defs/name'}}
              holds: {$ref: '#/$defs/name'}
