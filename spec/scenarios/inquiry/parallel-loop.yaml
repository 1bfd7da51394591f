version: 1
summary: A parallel construct that is combined with a loop, which some compilers start in one call.
inquire: true
steps:
  - parallel: {combined: loop, steps: [task]}
  - parallel: {combined: loop, threads: 1}
