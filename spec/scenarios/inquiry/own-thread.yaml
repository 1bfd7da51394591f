version: 1
summary: Ancestors in a thread that the program started.
inquire: true
steps:
  - parallel
  - thread: {steps: [{parallel: {steps: [barrier]}}, critical]}
