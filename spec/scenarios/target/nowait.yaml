version: 1
summary: A deferred target region has the nowait kind.
needs: [target_emi]
ignore: [target.task]
steps:
  - target: {nowait: true}
