version: 1
summary: Each mapping has the direction of its clause.
needs: [target_map_emi]
ignore: [target.task]
steps:
  - target: {map: to}
  - target: {map: from}
  - target: {map: alloc}
