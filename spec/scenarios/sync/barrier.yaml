version: 1
summary: An explicit barrier holds every thread of the team.
needs: [sync_region]
steps:
  - parallel:
      threads: 4
      steps:
        - barrier
        - barrier
