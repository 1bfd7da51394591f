$schema: https://json-schema.org/draft/2020-12/schema
title: Stand-ins for types of the system's headers
type: object
additionalProperties: false
required: [version, call_later, c, c++]
properties:
  version: {const: 1}
  call_later: {type: array, items: {type: string}, description: Functions that keep a function for later.}
  c: {type: string, description: Declarations for both languages.}
  c++: {type: string, description: Those that C++ has besides.}
