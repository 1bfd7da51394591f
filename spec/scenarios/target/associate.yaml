version: 1
summary: Associating a pointer with device memory is reported.
needs: [target_data_op_emi]
ignore: [target.task]
steps: [target, {target_memory: {associate: true}}]
