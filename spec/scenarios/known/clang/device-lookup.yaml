version: 1
summary: A device that cannot be traced must give NULL as its lookup. This is the offload library's doing.
inquire: true
needs: [target_emi]
steps: [target]
