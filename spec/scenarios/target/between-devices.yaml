version: 1
summary: A copy between two devices is reported, with both of them.
needs: [target_data_op_emi]
ignore: [target.task]
steps:
  - target
  - target_memory: {peer: true}
