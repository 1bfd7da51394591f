version: 1
summary: Enter data, update and exit data each have their kind.
needs: [target_emi]
ignore: [target.task]
steps:
  - target_data: {update: true}
