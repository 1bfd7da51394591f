version: 1
summary: A thread that the program starts is a second initial thread.
steps:
  - thread: {steps: [parallel]}
