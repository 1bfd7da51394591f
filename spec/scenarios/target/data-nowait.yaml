version: 1
summary: Deferred enter data, update and exit data each have their nowait kind.
needs: [target_emi]
ignore: [target.task]
steps:
  - target_data: {update: true, nowait: true}
