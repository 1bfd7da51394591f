$schema: https://json-schema.org/draft/2020-12/schema
title: What compilers and runtimes need in order to run a scenario
type: object
additionalProperties: false
required: [version, languages, compiler_defaults, compilers, launchers, offload, runtime]
properties:
  version: {const: 1}
  languages:
    type: object
    additionalProperties:
      type: object
      additionalProperties: false
      required: [name, suffix, search, probe, families, lacks]
      properties:
        name: &text {type: string}
        suffix: *text
        search: &words {type: array, items: {type: string}}
        probe: *words
        families: *words
        lacks: *words
        libraries: *words
  compiler_defaults: &compiler
    type: object
    additionalProperties: false
    properties:
      like: *text
      languages: {type: array, items: {enum: [c, c++, fortran]}}
      banner: {type: string, format: regex}
      macro: *text
      c_compiler: *text
      openmp: *words
      quiet: *words
      flags: *words
      links: *words
      lines: *words
      modules: *words
      device: *words
      runtime: *words
      lacks: *words
      features:
        type: object
        additionalProperties:
          type: object
          additionalProperties: false
          properties: {since: {type: integer}, flags: {type: [array, "null"], items: *text}}
  compilers: {type: object, additionalProperties: *compiler}
  launchers:
    type: array
    items:
      type: object
      additionalProperties: false
      required: [named, passes, as]
      properties: {named: *text, passes: *text, through: *words, as: *words}
  offload:
    type: object
    additionalProperties: false
    required: [library, opens]
    properties: {library: *text, opens: *text}
  runtime:
    type: object
    additionalProperties: false
    minProperties: 11
    properties:
      names: *words
      search: *words
      empty_entry_points: *words
      thread_libraries: {type: object, additionalProperties: *text}
      warning_message: *text
      fatal_message: *text
      variable_prefixes: *words
      environment: &variables {type: object, additionalProperties: *text}
      step_environment:
        type: array
        items:
          type: object
          additionalProperties: false
          required: [when, set]
          properties: {when: {type: object}, set: *variables}
      spinning: *variables
      setting_variables: *variables
