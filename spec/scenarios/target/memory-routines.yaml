version: 1
summary: Device memory routines report their data operations.
needs: [target_data_op_emi]
ignore: [target.task]
steps: [target, target_memory]
