version: 1
summary: The team's initial task is given as an implicit task, its frames are not set, and the league's size is 1.
inquire: true
steps: [{teams: {teams: 2, steps: [parallel]}}]
