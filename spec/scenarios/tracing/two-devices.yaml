version: 1
summary: Each device's records come under its own number.
inquire: true
needs: [target_emi]
ignore: [target.task]
steps:
  - target
  - target: {device: 1}
  - target_memory: {peer: true}
  - ask: {about: flush_trace}
