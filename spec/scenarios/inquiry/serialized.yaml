version: 1
summary: Addresses, frames and ancestors in regions of one thread.
inquire: true
steps:
  - parallel: {threads: 1, steps: [barrier]}
  - parallel: {if: false, steps: [barrier]}
  - parallel: {threads: 2}
