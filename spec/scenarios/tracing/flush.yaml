version: 1
summary: A flush delivers the records so far.
inquire: true
needs: [target_emi]
ignore: [target.task]
steps:
  - target
  - ask: {about: flush_trace}
  - target_memory
  - ask: {about: flush_trace}
