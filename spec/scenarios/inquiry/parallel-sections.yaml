version: 1
summary: A parallel construct that is combined with sections, which some compilers start in one call.
inquire: true
steps:
  - parallel: {combined: sections, steps: [task]}
  - parallel: {combined: sections, threads: 1}
