version: 1
summary: Return addresses of device constructs and routines.
inquire: true
needs: [target_emi]
ignore: [target.task]
steps: [target, {target_data: {update: true}}, target_memory]
