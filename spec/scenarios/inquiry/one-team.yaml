version: 1
summary: Addresses and frames in a league of one team.
inquire: true
steps:
  - teams: {teams: 1, steps: [{distribute: {iterations: 2}}, parallel]}
