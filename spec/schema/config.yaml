$schema: https://json-schema.org/draft/2020-12/schema
title: ompt-lint.toml, or [tool.ompt-lint] in pyproject.toml
description: Paths and globs are relative to the file's folder.
type: object
additionalProperties: false
properties:
  version: {const: 1, description: The version of this file format; 1 when absent.}
  spec: {enum: ["5.0", "5.1", "5.2", "6.0"], description: The OpenMP version to hold to.}
  select: {$ref: '#/$defs/strings', description: Rule ids or families to run.}
  ignore: {$ref: '#/$defs/strings', description: Rule ids or families to skip.}
  exclude: {$ref: '#/$defs/strings', description: Globs for files and folders to leave out.}
  include-dirs: {$ref: '#/$defs/strings', description: As -I.}
  defines: {$ref: '#/$defs/strings', description: As -D.}
  build: {$ref: '#/$defs/text', description: As -p.}
  rules: {$ref: '#/$defs/strings', description: Folders of your own rules and extensions.}
  baseline: {$ref: '#/$defs/text', description: As --baseline.}
  fail-on: {$ref: '#/$defs/severity', description: The least severity that gives exit status 1.}
  severity:
    description: Another severity for a rule id or family.
    type: object
    additionalProperties: {$ref: '#/$defs/severity'}
  per-file-ignores:
    description: Rule ids or families to skip in the files that match a glob.
    type: object
    additionalProperties: {$ref: '#/$defs/strings'}
$defs:
  text: {type: string, pattern: '^[^\x00]*$'}
  strings: {type: array, items: {$ref: '#/$defs/text', minLength: 1}}
  severity: {enum: [error, warning, note]}
