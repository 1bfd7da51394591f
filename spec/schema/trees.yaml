$schema: https://json-schema.org/draft/2020-12/schema
title: The bounds of a checked tree
type: object
additionalProperties: false
required: [version, configuration, landmarks, inherited, system_headers]
properties:
  version: {const: 1}
  configuration: {type: string, description: The topmost folder with this file is the top.}
  landmarks: {$ref: '#/$defs/names', description: A folder with one of these is part of the tree.}
  inherited: {$ref: '#/$defs/names', description: Settings that a tree takes from folders above it.}
  system_headers: {type: string, format: regex, description: How the path of one starts.}
$defs:
  names: {type: array, items: {type: string}}
