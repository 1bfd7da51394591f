version: 1
summary: A worker reports its end late, with the flags of the next region.
steps: [teams, parallel]
