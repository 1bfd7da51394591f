version: 1
summary: A thread outside OpenMP has no state, task or region.
steps:
  - parallel
  - ask: {about: foreign_thread}
