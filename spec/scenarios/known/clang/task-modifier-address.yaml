version: 1
summary: It is the address inside `__kmpc_taskred_modifier_init`.
inquire: true
steps: [{parallel: {reduction: true, task_modifier: true}}]
