version: 1
summary: Each team of a league starts a parallel region.
steps:
  - teams:
      teams: 2
      steps:
        - parallel: {threads: 2}
