$schema: https://json-schema.org/draft/2020-12/schema
title: A user's profiles of compilers. Each has the keys of a compiler in toolchains.yaml.
type: object
additionalProperties: false
required: [version, compilers]
properties:
  version: {const: 1}
  compilers:
    type: object
    minProperties: 1
    propertyNames: {type: string}
    additionalProperties: {type: object, required: [banner]}
