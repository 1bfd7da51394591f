version: 1
summary: Addresses, frames and ancestors in teams that follow one another.
inquire: true
steps:
  - parallel: {threads: 2, steps: [barrier, masked, {masked: {filter: 0}}, flush]}
  - parallel: {threads: 3, by_routine: true, steps: [barrier]}
  - barrier
  - masked
