version: 1
summary: A stop delivers the records so far, and tracing can start again.
inquire: true
needs: [target_emi]
ignore: [target.task]
steps:
  - target
  - ask: {about: stop_trace}
  - target
  - ask: {about: start_trace}
  - target
