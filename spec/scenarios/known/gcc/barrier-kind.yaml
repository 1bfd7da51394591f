version: 1
summary: They have the kind `ompt_sync_region_barrier_implementation`.
steps:
- parallel:
    steps: [barrier]
