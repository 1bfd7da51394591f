version: 1
summary: A worker reports its end late, with the flags of the next region.
slow_workers: true
trial: {runs: 12}
steps: [teams, parallel]
