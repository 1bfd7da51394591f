version: 1
summary: A league reports an initial task for each team.
steps:
  - teams: {teams: 2}
