$schema: https://json-schema.org/draft/2020-12/schema
title: Loop directives
type: object
additionalProperties: false
required: [transformations, consumers, enclosers, clauses, other_directives, vendor_prefix,
           unroll_hint]
properties:
  transformations:
    type: object
    additionalProperties:
      type: object
      additionalProperties: false
      required: [since, reference, clauses, needs, effect, generates]
      properties:
        since: {$ref: '#/$defs/version'}
        reference: {type: string}
        clauses: {$ref: '#/$defs/words'}
        required: {$ref: '#/$defs/words'}
        needs:
          type: object
          additionalProperties: false
          required: [loops]
          properties:
            loops: {type: integer, minimum: 1, description: Perfectly nested.}
            rectangular: {type: boolean, description: True if absent.}
            one_per_item_of: {type: string, description: A clause whose length replaces loops.}
            sequence: {type: boolean, description: Takes loops side by side instead of nested.}
            only_with: {type: string, description: Without this clause no loop is needed.}
        effect: {enum: [tile, stripe, unroll, reverse, permute, split, fuse, flatten]}
        generates:
          $ref: '#/$defs/words'
          description: The groups of generated loops, outermost first, as apply names them.
        generates_only_with: {type: string, description: Without this clause no loop is left.}
        canonical_since:
          description: Groups that an older version lets no other directive take.
          type: object
          additionalProperties: {$ref: '#/$defs/version'}
  consumers: {$ref: '#/$defs/leaves'}
  enclosers: {$ref: '#/$defs/leaves'}
  clauses:
    type: object
    additionalProperties:
      type: object
      additionalProperties: false
      properties:
        since: {$ref: '#/$defs/version'}
        unique: {type: boolean}
        excludes: {$ref: '#/$defs/words'}
        holds_directives: {type: boolean}
        sets_depth: {type: boolean, description: The argument is a number of loops.}
        doacross: {type: boolean, description: Needs perfectly nested rectangular written loops.}
        needs_constant_trip_count: {type: boolean}
        modifiers:
          description: It may have others than the known ones, which are then not judged.
          type: object
          additionalProperties: false
          required: [since, known]
          properties: {since: {$ref: '#/$defs/version'}, known: {$ref: '#/$defs/words'}}
        arguments:
          type: object
          additionalProperties: false
          properties:
            optional: {type: boolean}
            since: {$ref: '#/$defs/version'}
            count: {type: integer, minimum: 1, description: Any number above zero if absent.}
            minimum: {enum: [0, 1]}
            constant: {type: boolean}
            logical: {type: boolean, description: A truth value instead of an integer.}
            permutation: {type: boolean, description: Holds each of 1 to n once.}
            fill: {type: string, description: A keyword that must be exactly one of the items.}
            at_least: {type: string, description: A clause whose argument is a lower limit.}
  other_directives:
    type: object
    additionalProperties: false
    required: [executable, inert, variable]
    properties:
      executable: {$ref: '#/$defs/words'}
      inert: {$ref: '#/$defs/words'}
      variable: {$ref: '#/$defs/words'}
  vendor_prefix: {type: string}
  unroll_hint:
    type: object
    additionalProperties: false
    required: [name, since, statements]
    properties:
      name: {type: string}
      since: {type: string, pattern: '^\d\.\d$', description: A version of OpenCL C.}
      statements: {$ref: '#/$defs/words'}
$defs:
  version: {enum: ["5.0", "5.1", "5.2", "6.0", "6.1"]}
  words: {type: array, uniqueItems: true, items: {type: string, pattern: '^[a-z_]+$'}}
  leaves:
    type: object
    additionalProperties:
      type: object
      additionalProperties: false
      required: [clauses]
      properties:
        since: {$ref: '#/$defs/version'}
        languages: {type: array, items: {enum: [c, fortran]}}
        clauses: {$ref: '#/$defs/words'}
        takes_do_concurrent_since: {$ref: '#/$defs/version'}
