$schema: https://json-schema.org/draft/2020-12/schema
title: An ompt-lint scenario
type: object
additionalProperties: false
required: [version, steps]
properties:
  version: {const: 1, description: The version of this file format.}
  name: {type: string, pattern: '^[\w.+-]+(/[\w.+-]+)*$', maxLength: 120, description: The file's stem if absent.}
  summary: {type: string, maxLength: 400}
  callbacks: {$ref: '#/$defs/names', description: The callbacks to register; all if absent.}
  without: {$ref: '#/$defs/names', description: Callbacks to leave unregistered.}
  needs: {$ref: '#/$defs/names', description: Without these callbacks the verdict is unsupported.}
  ignore: {$ref: '#/$defs/names', description: Requirements that this scenario leaves to another.}
  pedantic: {type: boolean, description: Also apply the pedantic requirements.}
  optimize: {enum: [0, 1, 2, 3]}
  reduction_method: {enum: [critical, atomic, tree]}
  active_levels: {type: integer, minimum: 1, maximum: 8, description: How deep parallel regions stay active.}
  steps: {$ref: '#/$defs/steps'}
$defs:
  names: {type: array, items: {type: string}, uniqueItems: true}
  "off": &off {type: boolean, default: false}
  "on": &on {type: boolean, default: true}
  steps:
    type: array
    items:
      if: {type: object}
      then: {$ref: '#/$defs/step'}
      else: {type: string}
  depend:
    type: array
    maxItems: 4
    default: []
    items:
      type: object
      minProperties: 1
      maxProperties: 1
      additionalProperties: false
      properties:
        in: &variable {type: string, pattern: '^[a-z][a-z0-9]{0,15}$'}
        out: *variable
        inout: *variable
        mutexinoutset: *variable
        inoutset: *variable
  step:
    minProperties: 1
    maxProperties: 1
    additionalProperties: false
    properties:
      parallel:
        <<: &options {type: [object, "null"], additionalProperties: false}
        properties:
          threads: {type: integer, minimum: 1, maximum: 32, default: 2}
          if: *on
          reduction: *off
          steps: &steps {$ref: '#/$defs/steps'}
      teams:
        <<: *options
        properties:
          teams: {type: integer, minimum: 1, maximum: 8, default: 2}
          steps: *steps
      distribute:
        <<: *options
        properties:
          iterations: &iterations {type: integer, minimum: 0, maximum: 1099511627776, default: 4}
          chunk: &size {type: integer, minimum: 1, maximum: 1099511627776}
          steps: *steps
      loop:
        <<: *options
        properties:
          iterations: *iterations
          schedule: {enum: [static, dynamic, guided, auto, runtime]}
          chunk: *size
          monotonic: *off
          nowait: *off
          reduction: *off
          stride: &stride {type: integer, minimum: 1, maximum: 16, default: 1}
          index: &index {enum: [int, unsigned, long, unsigned long]}
          collapse: {type: integer, minimum: 1, maximum: 16, description: The iterations of a collapsed inner loop.}
          transform: {enum: [tile, unroll, reverse, interchange]}
          factor: {type: integer, minimum: 1, maximum: 16, default: 2}
          steps: *steps
      sections:
        <<: *options
        properties:
          count: {type: integer, minimum: 1, maximum: 8, default: 2}
          nowait: *off
          reduction: *off
          steps: *steps
      single:
        <<: *options
        properties: {nowait: *off, steps: *steps}
      masked:
        <<: *options
        properties:
          filter: {type: integer, minimum: 0, maximum: 32, default: 0}
          steps: *steps
      barrier: &bare {<<: *options, properties: {}}
      task:
        <<: *options
        properties:
          if: *on
          final: *off
          untied: *off
          mergeable: *off
          detach: {enum: [self, parent], description: Which task fulfills the event.}
          depend: &depend {$ref: '#/$defs/depend', default: []}
          steps: *steps
      taskloop:
        <<: *options
        properties:
          iterations: *iterations
          grainsize: *size
          num_tasks: {type: integer, minimum: 1, maximum: 64}
          stride: *stride
          index: *index
          nogroup: *off
          if: *on
          final: *off
          untied: *off
          mergeable: *off
          steps: *steps
      taskwait:
        <<: *options
        properties: {depend: *depend}
      taskgroup: &block {<<: *options, properties: {steps: *steps}}
      taskyield: *bare
      lock:
        <<: *options
        properties:
          nest: *off
          test: *off
          depth: {type: integer, minimum: 1, maximum: 4, default: 1}
          hint: &hint {enum: [uncontended, contended, nonspeculative, speculative]}
          shared: *off
          steps: *steps
      failed_test: *bare
      critical:
        <<: *options
        properties: {hint: *hint, steps: *steps}
      ordered: *block
      doacross: *bare
      atomic: *bare
      flush: *bare
      cancel:
        <<: *options
        properties:
          only: {type: integer, minimum: 0, maximum: 256, description: The one thread or iteration or section that cancels.}
      cancellation_point: *bare
      target:
        <<: *options
        properties:
          map: {enum: [tofrom, to, from, alloc], default: tofrom}
          elements: &elements {type: integer, minimum: 1, maximum: 1024, default: 4}
          nowait: *off
      target_data:
        <<: *options
        properties: {elements: *elements, update: *off}
      error:
        <<: *options
        properties:
          message: {type: string, pattern: '^[ -~]*$', maxLength: 200, default: warning}
      control_tool:
        <<: *options
        properties:
          command: {type: integer, minimum: 64, maximum: 2147483647, default: 64}
          modifier: {type: integer, minimum: 0, maximum: 2147483647, default: 0}
