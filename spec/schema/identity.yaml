$schema: https://json-schema.org/draft/2020-12/schema
title: Names that tell the drafts of OMPT from the standard
type: object
additionalProperties: false
required: [version, only_in_drafts, only_in_the_standard]
properties:
  version: {const: 1}
  only_in_drafts: {$ref: '#/$defs/names', description: No OpenMP version from 5.0 on has these.}
  only_in_the_standard: {$ref: '#/$defs/names', description: The drafts spell these otherwise.}
$defs:
  names: {type: array, items: {type: string, pattern: '^omp\w+$'}}
