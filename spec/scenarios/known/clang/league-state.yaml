version: 1
summary: In a region inside a team, the primary thread's state is `ompt_state_overhead` while it runs
  the program's code.
inquire: true
steps: [{teams: {teams: 2, steps: [{parallel: {steps: [barrier]}}]}}]
