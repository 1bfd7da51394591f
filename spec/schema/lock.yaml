$schema: https://json-schema.org/draft/2020-12/schema
title: The counts and choices beside a file of known causes
type: object
additionalProperties: false
required: [version, locked]
properties:
  version: {const: 1, description: The version of this file format.}
  locked:
    description: By build, which is a runtime's name with a compiler's family.
    type: object
    additionalProperties:
      type: object
      additionalProperties: false
      properties:
        suite: &names {type: array, items: {type: string}}
        requirements: *names
        callbacks: *names
        answers: {type: object, additionalProperties: {type: string}}
        usual: {type: object, additionalProperties: {type: [string, array]}}
        sees_notes: {type: boolean}
        scenarios:
          type: object
          additionalProperties:
            type: object
            additionalProperties: false
            properties:
              digest: {type: string}
              unsupported: {type: boolean}
              uncounted: *names
              cut_short: {type: boolean}
              events: {type: object, additionalProperties: {type: array}}
              choices: {type: object, additionalProperties: {type: object}}
              findings:
                type: array
                items:
                  type: object
                  required: [requirement, at]
                  properties:
                    at: {type: [object, string], pattern: "^any$", additionalProperties: {type: [integer, string], pattern: "^any$"}}
