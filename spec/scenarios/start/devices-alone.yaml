version: 1
summary: A device callback is dispatched when it is the only one registered.
for_each: callback
callbacks: [target_emi, target_data_op_emi, target_submit_emi]
steps: [target, target_memory]
