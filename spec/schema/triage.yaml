$schema: https://json-schema.org/draft/2020-12/schema
title: How symptoms that no deviation explains are put together
type: object
additionalProperties: false
minProperties: 5
properties:
  version: {const: 1}
  consequences:
    type: array
    items:
      type: object
      additionalProperties: false
      required: [after, spoils]
      properties:
        after:
          type: object
          propertyNames: {enum: [requirement, rule, problem, entry, level, event, kind, endpoint, argument, found]}
        spoils: &names {type: array, items: {type: string}}
  event_families: {type: array, items: *names}
  shared_places: {type: number, minimum: 0, maximum: 1}
  offload_requirements: *names
  ordinary_steps: *names
