$schema: https://json-schema.org/draft/2020-12/schema
title: How LLVM's callback.h spells events
type: object
additionalProperties: false
required: [version, callbacks, renamed, shutdown, derived, events]
properties:
  version: {const: 1, description: The version of this file format.}
  callbacks: {$ref: "#/$defs/texts", description: The answer that each is taken to have got.}
  renamed: {$ref: "#/$defs/texts"}
  shutdown: {type: string}
  derived: {type: array, items: {type: string}, description: Lines that repeat another event.}
  events:
    type: array
    items:
      type: object
      additionalProperties: false
      required: [event, names, fields]
      properties:
        event: {type: string}
        paired: {type: boolean, description: Each name is followed by _begin or _end.}
        prefix: {type: string}
        names: {type: object, additionalProperties: {type: object}, description: What each name implies.}
        fields: {$ref: "#/$defs/texts", description: The parameter of each printed key.}
$defs:
  texts: {type: object, additionalProperties: {type: string}}
