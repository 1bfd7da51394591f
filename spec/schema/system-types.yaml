$schema: https://json-schema.org/draft/2020-12/schema
title: Stand-ins for types of the system's headers
type: object
additionalProperties: false
required: [version, c, c++]
properties:
  version: {const: 1}
  c: {type: string, description: Declarations for both languages.}
  c++: {type: string, description: Those that C++ has besides.}
