# What each loop directive takes, needs and generates. Schema: schema/directives.yaml.
# What is marked 6.1 follows the ARB's examples for it and the tests of clang and flang.

transformations:
  tile:
    since: "5.1"
    reference: OpenMP 6.0 §11.8 tile Construct
    clauses: [sizes, apply]
    required: [sizes]
    needs: {loops: 1, one_per_item_of: sizes}
    effect: tile
    generates: [grid, intratile]
    # OpenMP 5.1 §2.11.9.1 denies the tile loops canonical form.
    canonical_since: {intratile: "6.0"}
  unroll:
    since: "5.1"
    reference: OpenMP 6.0 §11.9 unroll Construct
    clauses: [full, partial, apply]
    needs: {loops: 1}
    effect: unroll
    generates: [unrolled]
    generates_only_with: partial
  reverse:
    since: "6.0"
    reference: OpenMP 6.0 §11.5 reverse Construct
    clauses: [apply]
    needs: {loops: 1}
    effect: reverse
    generates: [reversed]
  interchange:
    since: "6.0"
    reference: OpenMP 6.0 §11.4 interchange Construct
    clauses: [permutation, apply]
    needs: {loops: 2, one_per_item_of: permutation}
    effect: permute
    generates: [interchanged]
  stripe:
    since: "6.0"
    reference: OpenMP 6.0 §11.7 stripe Construct
    clauses: [sizes, apply]
    required: [sizes]
    needs: {loops: 1, one_per_item_of: sizes}
    effect: stripe
    generates: [offsets, grid]
  split:
    since: "6.0"
    reference: OpenMP 6.0 §11.6 split Construct
    clauses: [counts, apply]
    required: [counts]
    needs: {loops: 1}
    effect: split
    generates: [split]
  fuse:
    since: "6.0"
    reference: OpenMP 6.0 §11.3 fuse Construct
    clauses: [looprange, depth, apply]
    needs: {loops: 1, sequence: true}
    effect: fuse
    generates: [fused]
  flatten:
    since: "6.1"
    reference: OpenMP Technical Report 15 §17.4 flatten Construct
    clauses: [depth, apply]
    needs: {loops: 2, rectangular: false}
    effect: flatten
    generates: [flattened]
  nothing:
    since: "5.1"
    reference: OpenMP 6.0 §10.7 nothing Directive
    clauses: [apply]
    needs: {loops: 1, only_with: apply}
    effect: permute
    generates: [identity]

# Directives that consume loops. A clause is listed if any version allows it.
consumers:
  for:
    languages: [c]
    clauses: [allocate, collapse, firstprivate, induction, lastprivate, linear, nowait, order,
              ordered, private, reduction, schedule]
  do:
    languages: [fortran]
    clauses: [allocate, collapse, firstprivate, induction, lastprivate, linear, nowait, order,
              ordered, private, reduction, schedule]
  simd:
    clauses: [aligned, allocate, collapse, if, induction, lastprivate, linear, nontemporal, order,
              private, reduction, safelen, simdlen]
  distribute:
    clauses: [allocate, collapse, dist_schedule, firstprivate, induction, lastprivate, order,
              private]
  taskloop:
    clauses: [allocate, collapse, default, final, firstprivate, grainsize, if, in_reduction,
              induction, lastprivate, mergeable, nogroup, num_tasks, priority, private, reduction,
              replayable, shared, threadset, transparent, untied]
  loop:
    clauses: [bind, collapse, lastprivate, order, private, reduction]
    takes_do_concurrent_since: "6.0"

# Directives that may precede a consumer in a combined form, and the clauses they add.
enclosers:
  parallel:
    clauses: [allocate, copyin, default, firstprivate, if, message, num_threads, private,
              proc_bind, reduction, safesync, severity, shared]
  target:
    clauses: [allocate, default, defaultmap, depend, device, device_type, dyn_groupprivate,
              firstprivate, has_device_addr, if, in_reduction, is_device_ptr, map, nowait,
              priority, private, replayable, thread_limit, uses_allocators]
  teams:
    clauses: [allocate, default, dyn_groupprivate, firstprivate, if, num_teams, private,
              reduction, shared, thread_limit]
  task:
    since: "6.0"
    clauses: [affinity, allocate, default, depend, detach, final, firstprivate, if, in_reduction,
              mergeable, priority, private, replayable, shared, threadset, transparent, untied]
  single: {since: "6.0", clauses: [allocate, copyprivate, firstprivate, nowait, private]}
  masked: {since: "5.1", clauses: [filter]}
  master: {clauses: []}

# Clauses with requirements of their own. Others are only matched against the lists above.
clauses:
  sizes:
    unique: true
    arguments: {minimum: 1}
    modifiers: {since: "6.1", known: [grid]}
  partial:
    unique: true
    excludes: [full]
    arguments: {optional: true, count: 1, minimum: 1, constant: true}
  full:
    unique: true
    excludes: [partial]
    arguments: {optional: true, count: 1, logical: true, since: "6.0"}
    needs_constant_trip_count: true
  permutation:
    since: "6.0"
    unique: true
    arguments: {minimum: 1, constant: true, permutation: true}
  counts:
    since: "6.0"
    unique: true
    arguments: {minimum: 0, constant: true, fill: omp_fill}
  looprange:
    since: "6.0"
    unique: true
    arguments: {count: 2, minimum: 1, constant: true}
  depth:
    since: "6.1"
    unique: true
    arguments: {count: 1, minimum: 1, constant: true}
    sets_depth: true
  apply: {since: "6.0", holds_directives: true}
  collapse:
    unique: true
    arguments: {count: 1, minimum: 1, constant: true}
    sets_depth: true
  ordered:
    unique: true
    arguments: {optional: true, count: 1, minimum: 1, constant: true, at_least: collapse}
    sets_depth: true
    doacross: true
  safelen:
    unique: true
    arguments: {count: 1, minimum: 1, constant: true, at_least: simdlen}
  simdlen:
    unique: true
    arguments: {count: 1, minimum: 1, constant: true}
  grainsize: {unique: true, excludes: [num_tasks]}
  num_tasks: {unique: true, excludes: [grainsize]}
  schedule: {unique: true}
  dist_schedule: {unique: true}
  order: {unique: true}
  bind: {unique: true}
  filter: {since: "5.1", unique: true}
  induction: {since: "6.0"}

# First words of the directives that take no loop.
other_directives:
  executable: [atomic, barrier, cancel, cancellation, cancellation_point, critical, depobj,
               dispatch, flush, interop, ordered, scan, scope, section, sections, target_data,
               target_enter_data, target_exit_data, target_update, task_iteration, taskgraph,
               taskgroup, taskwait, taskyield, workdistribute, workshare, allocators]
  # These run nothing, so they do not come between a directive and its loop.
  inert: [allocate, assumes, declare, declare_induction, declare_mapper, declare_reduction,
          declare_simd, declare_target, declare_variant, end, error, groupprivate, requires,
          threadprivate]
  # These may stand for any directive, or for none.
  variable: [assume, begin, metadirective]

# Directives and clauses that start like this belong to an implementation.
vendor_prefix: ompx_

unroll_hint:
  name: opencl_unroll_hint
  since: "2.0"
  statements: [for, while, do]
