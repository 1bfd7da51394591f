version: 1
summary: There is no `task_create` for `target`, `target enter data`, `target exit data` or `target
  update`.
needs: [target_emi]
steps: [target]
