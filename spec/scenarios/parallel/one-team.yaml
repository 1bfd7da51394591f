version: 1
summary: The initial task of a league of one team begins in that league.
steps:
  - teams: {teams: 1}
