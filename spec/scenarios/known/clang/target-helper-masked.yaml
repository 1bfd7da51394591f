version: 1
summary: The region belongs to the runtime's own helper team.
needs: [target_emi]
steps:
- target: {nowait: true}
