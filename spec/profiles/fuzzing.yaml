# The odds by which `fuzz` draws scenarios. An option that is not listed under `values` takes
# any value of its enum or its range, or the opposite of its default.
version: 1
sizes: [3, 6, 10, 16]
most_visits: 400
lengths: [0, 1, 1, 2, 2, 3, 4]
# How likely each kind of step is, by the kind that holds it.
closed: [teams, distribute, thread, atomic]
weights:
  anywhere:
    {parallel: 3, task: 6, taskloop: 2, taskwait: 2, taskgroup: 3, taskyield: 1, lock: 3,
     critical: 1, atomic: 0.3, flush: 0.5, target: 2, target_data: 1, error: 0.2,
     control_tool: 0.2, failed_test: 1, target_memory: 0.5, ask: 0.6, sample: 0.15}
  scenario: {parallel: 40, teams: 4, loop: 3, sections: 1, single: 1, masked: 1, barrier: 1,
             thread: 1.5, routine: 1, pause: 0.6, finalize_tool: 0.6}
  parallel: {loop: 14, sections: 4, single: 6, masked: 3, barrier: 3, cancel: 1.5, cancellation_point: 2,
             scope: 1.5, workshare: 1.5}
  thread: {parallel: 3, lock: 1, critical: 1, flush: 0.5}
  atomic: {sample: 1}
  teams: {distribute: 1, parallel: 1}
  distribute: {parallel: 1}
  loop: {ordered: 3, doacross: 2, cancel: 2, cancellation_point: 2}
  sections: {cancel: 2, cancellation_point: 2}
  single: {task: 20, taskloop: 5}
  task: {cancel: 4, cancellation_point: 3}
  taskgroup: {task: 16, loop: 1, single: 1, barrier: 1}
  lock: {parallel: 5, loop: 1, barrier: 1}
option_chances:
  {other: 0.2, threads: 0.8, iterations: 0.8, schedule: 0.85, chunk: 0.5, depend: 0.4, test: 0.4,
   nest: 0.4, only: 0.5, count: 0.7, if: 0.12, untied: 0.1, final: 0.1, detach: 0.12, mergeable: 0.05,
   transform: 0.12, collapse: 0.1, monotonic: 0.1, hint: 0.1, grainsize: 0.3, num_tasks: 0.3,
   all_memory: 0.05, in_reduction: 0.3, by_routine: 0.1, about: 1, name: 1, locked: 0.5,
   combined: 0.05, simd: 0.05, down: 0.1, task_modifier: 0.1}
values:
  threads: [1, 1, 2, 2, 3, 4, 5, 8]
  teams: [1, 2, 3]
  iterations: [0, 1, 1, 2, 2, 3, 3, 4, 5, 7, 8, 13, 33, 300]
  chunk: [1, 2, 3, 5, 100]
  grainsize: [1, 2, 3, 100]
  num_tasks: [1, 2, 3, 7, 40]
  stride: [2, 3]
  collapse: [1, 2, 3]
  factor: [1, 2, 3, 4]
  count: [1, 2, 3, 5]
  filter: [0, 1, 2]
  depth: [2, 3]
  only: [0, 1, 2]
  elements: [1, 100]
  command: [64, 1000]
  modifier: [1, 7]
  about: [processors, places, devices, unique_ids, callbacks, task_memory, foreign_thread, target_info]
  message: ["", "say \"what\"??/ \\n"]
huge_chance: 0.1
huge_iterations: [2147483000, 2147483648, 4294967297, 1099511627776]
subset_chance: 0.35
setting_chance: 0.15
settings:
  reduction_method: [critical, atomic, tree]
  active_levels: [1, 2]
  inquire: [true]
  cold: [true]
optimize: [0, 0, 0, 0, 0, 1, 2, 3]
# Offloading makes a compilation several times slower, so few batches have target steps.
target_batch_chance: 0.12
