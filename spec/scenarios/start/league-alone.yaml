version: 1
summary: A league has its events, when their callback is the only one registered.
for_each: callback
callbacks: [implicit_task, parallel_begin, parallel_end, sync_region, sync_region_wait]
ignore: [tool.inquiry, parallel.encountering-task, parallel.league-region]
steps:
  - teams: {teams: 1, steps: [parallel]}
  - teams: {teams: 2, steps: [parallel]}
