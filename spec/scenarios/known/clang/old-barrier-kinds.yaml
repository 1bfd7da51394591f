version: 1
summary: With `ompt_sync_region_barrier_implicit`, a tool cannot tell the end of a region from the
  end of a loop. It is an error only under `--spec 6.0`.
inquire: true
steps: [parallel]
