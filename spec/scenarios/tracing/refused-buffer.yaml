version: 1
summary: The program goes on when the tool has no buffer to give.
inquire: true
needs: [target_emi]
ignore: [target.task]
steps:
  - target
  - ask: {about: refused_buffers}
  - target
  - target_memory
