version: 1
summary: It is the address inside `__kmpc_cancel_barrier`.
inquire: true
steps: [{parallel: {steps: [{cancel: {only: 0}}, sample, cancellation_point]}}]
