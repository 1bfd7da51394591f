$schema: https://json-schema.org/draft/2020-12/schema
title: Requirements on executions, and the events that each construct reports
type: object
additionalProperties: false
required: [version, requirements]
properties:
  version: {const: 1}
  requirements: {type: array, items: {$ref: '#/$defs/requirement'}}
  patterns: {type: object, additionalProperties: {$ref: '#/$defs/pattern'}}
$defs:
  version: {enum: ["5.0", "5.1", "5.2", "6.0"]}
  id: &id {type: string, pattern: '^[a-z]+\.[a-z]+(-[a-z]+)*$'}
  name: &name {type: string}
  names: &names {type: array, items: {type: string}}
  wanted: &wanted
    description: A value, any of a list of values, or a condition on flags or on what it is not.
    if: {type: object}
    then:
      propertyNames: {enum: [has, lacks, one_of, any_of, not]}
  selector: &selector {type: object, additionalProperties: *wanted}
  selectors: &selectors {type: array, minItems: 1, items: *selector}
  requirement:
    type: object
    additionalProperties: false
    required: [id, says, section]
    properties:
      id: *id
      says: {type: string, description: One clause that ends each message.}
      section: {type: string, description: Of OpenMP 6.0.}
      since: {$ref: '#/$defs/version', description: Applies only when --spec is this or later.}
      pedantic: {type: boolean, description: Applies only with --pedantic.}
      across_threads: {type: boolean, description: Needs the order of events across threads.}
      needs: *names
      severity: {enum: [warning, note], description: An error if absent. The text allows what a note reports.}
      covers: {<<: *names, description: Further sections that ask for the same.}
      tested_by:
        <<: *selectors
        minItems: 0
        description: Steps or settings that put it to the test, where no pattern or monitor shows that.
      inquiry:
        description: A check of ompt_lint/trace/inquiry/ with its settings, for what --inquire records.
        type: object
        required: [check]
      enumerators: {const: true}
      lateness:
        type: object
        additionalProperties: false
        required: [at, seconds]
        properties: {at: *selector, seconds: {type: number}}
      bracket:
        <<: &closed {type: object, additionalProperties: false}
        required: [begin, end]
        properties:
          begin: *selector
          end: *selector
          agree: *names
          per: {const: thread}
          may_stay_open: {type: boolean}
          may_move: {type: boolean, description: An untied task may change threads inside it.}
      nesting:
        <<: *closed
        required: [at]
        properties:
          at: *selectors
          inside: {type: array, items: *id}
          outside: {type: array, items: *id}
          agree: *names
          may_move: {type: boolean}
          lost_end: {type: boolean, description: Report the enclosing region's end as missing.}
      order:
        <<: *closed
        required: [first, then, agree, interrupted_by]
        properties:
          {first: *selector, then: *selectors, agree: *names, must_continue: *selector,
           interrupted_by: *selector}
      lifetime:
        <<: *closed
        required: [of, absent, transitions]
        properties:
          of: *name
          ended_by: {type: string, description: The callback that is missing if a state is not left.}
          absent: {type: string, description: How messages word the state `absent`.}
          must_leave: *names
          may_vanish:
            description: For a state, the callback without which an object may end unseen in it.
            type: object
            additionalProperties: *name
          transitions:
            type: array
            items:
              <<: *closed
              required: [at, key, from]
              properties:
                {at: *selector, key: *names, from: *names, keeps: *names, to: *name, depth: {enum: [1, -1]},
                 with: *names, without: *names}
      values:
        type: array
        items:
          <<: *closed
          required: [at, argument]
          properties:
            {at: *selector, argument: *name, is: *wanted, equals: *name, or_equals: *name, or: {type: array},
             below: *name, rule: *name, problem: *name, within: *name}
      coverage:
        <<: *closed
        required: [open, close]
        properties:
          open: *selector
          close: *selector
          per: {const: region}
          unit: *name
          size: {type: [string, integer], description: 'A number, an argument of `open`, or `team`.'}
          agree: *names
          waits: {type: boolean, description: No member closes before all have opened.}
          cancelled_by: *selector
          parts:
            type: array
            items:
              <<: *closed
              required: [at]
              properties: {at: *selector, start: *name, length: *name}
  pattern:
    <<: *closed
    required: [sequence]
    properties:
      sequence: &sequence {$ref: '#/$defs/sequence'}
      ambient: *selectors
      ambient_from: *name
      let:
        type: object
        additionalProperties:
          type: array
          items:
            <<: *closed
            required: [is]
            properties: {is: true, when: *selector, until: {$ref: '#/$defs/version'}}
  sequence:
    type: array
    items:
      if: {type: string}
      then: {const: body}
      else:
        <<: *closed
        oneOf:
          [{required: [expect]}, {required: [use]}, {required: [choice]}, {required: [optional]},
           {required: [repeat]}, {required: [deviation]}]
        properties:
          when: *selector
          since: {$ref: '#/$defs/version'}
          until: {$ref: '#/$defs/version', description: The first version without it.}
          by: *id
          section: {type: string, description: In place of the requirement's own.}
          expect: {<<: *selector, required: [event]}
          also: {type: array, items: {type: object, required: [by]}}
          use: *name
          with: {type: object}
          choice: {type: array, minItems: 2, items: *sequence}
          optional: *sequence
          repeat: *sequence
          times: *name
          deviation: *sequence
