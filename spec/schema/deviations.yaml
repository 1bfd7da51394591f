$schema: https://json-schema.org/draft/2020-12/schema
title: What released runtimes are known to do against the specification
type: object
additionalProperties: false
required: [version, releases, deviations]
properties:
  version: {const: 1, description: The version of this file format.}
  releases: {$ref: "#/$defs/releases", description: "The runtimes that were measured, in order."}
  deviations:
    type: array
    items:
      type: object
      additionalProperties: false
      required: [id, title, owner, requirement, callbacks, seen]
      properties:
        id: {type: string, pattern: "^[a-z]+/[a-z0-9-]+$", description: "The compiler, and the scenario's name."}
        title: {type: string}
        owner: {enum: [runtime, compiler, both], description: Where a fix has to be made.}
        reports: {type: array, items: {type: string}, description: Addresses of public bug reports.}
        seen_with: {$ref: "#/$defs/compilers"}
        not_seen_with: {$ref: "#/$defs/compilers"}
        requirement: {type: string, description: The one that the scenario breaks.}
        callbacks:
          description: Those whose events are wrong or missing. Empty if a tool makes no difference.
          type: array
          items: {type: string}
        seen: {$ref: "#/$defs/releases"}
        not_seen: {$ref: "#/$defs/releases", description: The other releases could not be judged.}
        signatures:
          description: >-
            How it shows in `trace`. The first deviation with a signature that fits is named. All
            but the selectors are shell-style patterns for a finding's words, with N for each number.
          type: array
          items:
            type: object
            additionalProperties: false
            required: [requirement]
            properties:
              requirement: {type: string}
              rule: {type: string}
              subject: {type: string}
              found: {type: string}
              with: {type: object, description: Selects an event that the trace must also have.}
              without: {type: object, description: Selects an event that the trace must lack.}
        aftermath:
          description: Once a signature fits, other findings of these requirements are its doing too.
          type: array
          items: {type: string}
$defs:
  compilers:
    description: Newer compilers, each measured on the newest release of LLVM's runtime that has it.
    type: array
    items: {type: string}
  releases:
    description: A number is a release of LLVM's runtime.
    type: array
    items: {type: [integer, string]}
