version: 1
summary: Constructs and routines name the device that they use.
needs: [target_emi]
ignore: [target.task]
steps:
  - target
  - target: {device: 1}
  - target_data: {device: 1, update: true}
  - target_memory: {device: 1}
