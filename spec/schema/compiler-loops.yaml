$schema: https://json-schema.org/draft/2020-12/schema
title: Where a compiler falls short of the specification on loop nests
type: object
additionalProperties: false
required: [holds_no_transformation, generates_imperfect_nest, has_no_constant_count]
properties:
  holds_no_transformation:
    description: Directives whose loops may not come from a transformation.
    type: array
    items: {type: string}
  generates_imperfect_nest:
    description: Transformations that put code between the loops that they generate.
    type: array
    items: {type: string}
  has_no_constant_count:
    description: Groups of generated loops whose bounds it takes from the loops around them.
    type: array
    items: {type: string}
  loses_final_values:
    description: Transformations after which a loop's variable holds the last value that it ran with.
    type: array
    items: {type: string}
  takes_no_braced_start:
    description: Transformations, perhaps with a clause, of loops that cannot start at `{0}`.
    type: array
    items: {type: string}
