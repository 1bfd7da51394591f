version: 1
summary: Addresses and frames of serialized regions in a league of one team.
inquire: true
ignore: [frames.owner-flag]
steps:
  - teams: {teams: 1, steps: [{parallel: {threads: 1}}, {parallel: {if: false}}]}
