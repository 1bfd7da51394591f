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
      required: [id, title, owner, requirement, callbacks, constructs, signatures, seen]
      properties:
        id: {type: string, pattern: "^[a-z]+/[a-z0-9-]+$", description: "The compiler, and the scenario's name."}
        title: {type: string}
        owner: {enum: [runtime, compiler, both, offload, installation], description: Where a fix has to be made.}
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
        constructs: {type: array, minItems: 1, items: {type: string}, description: Any of these provokes it.}
        compilers:
          description: Those whose code can show it; any, if absent. gcc stands for gfortran too.
          type: array
          items: {enum: [clang, gcc, flang]}
        without_tool: {type: boolean, description: It also happens when no tool is attached.}
        ordinary: {type: boolean, description: Ordinary programs meet it. It ranks above those of rare constructs.}
        race: {type: boolean, description: "Timing decides whether it shows, and it changes the rest of a run."}
        erratic: {type: boolean, description: "How often it shows is a matter of chance or of the build, so no lock counts it."}
        legal: {type: boolean, description: The text allows it. It is only ever a note.}
        signatures:
          description: How it shows. The first deviation with a pattern that fits is named.
          type: array
          minItems: 1
          items: {$ref: "#/$defs/pattern"}
        aftermath:
          description: Once a pattern fits, unnamed findings of these requirements are its doing too.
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
  pattern:
    type: object
    additionalProperties: false
    required: [requirement]
    properties:
      # The fields of a signature; see ompt_lint/triage/signature.py.
      requirement: &names
        description: A shell-style pattern, or a list of them.
        type: [string, array]
        items: {type: string}
      rule: *names
      problem: *names
      entry: *names
      level: *names
      event: *names
      kind: *names
      endpoint: *names
      argument: *names
      found: *names
      within: {type: array, description: Circumstances of the task; see ompt_lint/trace/state/circumstances.py.}
      outside: {type: array, description: Circumstances that the task must lack.}
      with: {type: array, description: Each selects an event that the run must also have.}
      without: {type: array, description: Each selects an event that the run must lack.}
      last_words: {type: string, description: A pattern for what the runtime printed before it died.}
      # A real program has no steps, so these are asked only of a scenario.
      step: {type: object, description: Selects the step where it shows.}
      inside: {type: array, description: Each selects that step or one around it.}
      has: {type: array, description: "Each selects any step, or is a list of steps that lie inside one another."}
      lacks: {type: array, description: "As `has`, for what the scenario must lack."}
      only: {const: scenarios, description: "Without its steps, the pattern would say too little."}
