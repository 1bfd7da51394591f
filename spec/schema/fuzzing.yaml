$schema: https://json-schema.org/draft/2020-12/schema
title: The odds by which scenarios are drawn
type: object
additionalProperties: false
minProperties: 15
properties:
  version: {const: 1}
  sizes: &counts {type: array, minItems: 1, items: {type: integer, minimum: 0}}
  most_visits: {type: integer}
  lengths: *counts
  closed: {type: array, items: {type: string}}
  weights:
    type: object
    additionalProperties: {type: object, additionalProperties: {type: number, exclusiveMinimum: 0}}
  option_chances:
    type: object
    required: [other]
    additionalProperties: &chance {type: number, minimum: 0, maximum: 1}
  values: &lists {type: object, additionalProperties: {type: array, minItems: 1}}
  huge_chance: *chance
  huge_iterations: *counts
  subset_chance: *chance
  setting_chance: *chance
  settings: *lists
  optimize: *counts
  target_batch_chance: *chance
