version: 1
summary: A profiler counts a region and an implicit task too many for each team.
steps: [{teams: {teams: 2}}]
