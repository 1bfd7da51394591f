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
  reduction_barrier:
    description: How threads are gathered and released in a reduction by the tree method.
    enum: ["linear,linear", "tree,tree", "hierarchical,hierarchical", "dist,dist"]
  active_levels: {type: integer, minimum: 1, maximum: 8, description: How deep parallel regions stay active.}
  thread_limit: {type: integer, minimum: 1, maximum: 32, description: OMP_THREAD_LIMIT.}
  runtime_schedule: {type: string, pattern: '^([a-z]+:)?[a-z_]+(,[0-9]+)?$', description: OMP_SCHEDULE.}
  default_threads: {type: integer, minimum: 1, maximum: 32, description: OMP_NUM_THREADS.}
  unregister: {$ref: '#/$defs/names', description: Callbacks that the initializer sets and then clears.}
  inquire: {type: boolean, description: 'Also judge return addresses, frames, states and ancestors.'}
  cold: {type: boolean, description: The first step is the program's first use of OpenMP.}
  spin: {type: boolean, description: Waiting threads spin. Otherwise they sleep at once.}
  slow_workers: {type: boolean, description: Workers linger whenever they wake a thread or are woken.}
  slowest: {type: integer, minimum: 1, maximum: 31, description: "With slow_workers, this thread lingers far longer."}
  slow_callback: {type: string, description: The tool lingers as this callback begins.}
  trial:
    description: For a race or a hang.
    type: object
    additionalProperties: false
    properties:
      runs: {type: integer, minimum: 1, maximum: 1000, description: "It runs until it fails, or this often."}
      seconds:
        type: number
        minimum: 0.1
        description: A run that computes or sleeps for this long is a hang. Waiting for a core does not count.
  for_each: {enum: [step, callback], description: Makes one scenario of each.}
  start:
    description: Which tools the runtime is offered, in place of the recorder.
    type: object
    additionalProperties: false
    properties:
      omp_tool: {enum: [enabled, disabled, unset]}
      preload: {enum: [declines, fails, accepts]}
      after_runtime: {type: boolean, description: The preloaded tool follows the runtime in link order.}
      log: {enum: [true, false, stdout, stderr], description: Sets OMP_TOOL_VERBOSE_INIT; true is a file.}
      libraries: {type: array, maxItems: 8, items: {enum: [missing, no-tool, declines, fails, accepts]}}
  steps: {$ref: '#/$defs/steps'}
$defs:
  names: {type: array, items: {type: string}, uniqueItems: true}
  steps:
    description: Each construct states the schemas of its own options, in ompt_lint/model/constructs/.
    type: array
    items:
      type: [string, object]
      minProperties: 1
      maxProperties: 1
      additionalProperties:
        type: [object, "null"]
        properties: {steps: {$ref: '#/$defs/steps'}}
