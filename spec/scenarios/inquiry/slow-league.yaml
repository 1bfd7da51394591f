version: 1
summary: A team's thread that leaves one league only when the next has begun.
inquire: true
slow_workers: true
steps: [teams, teams, teams]
