version: 1
summary: The barrier's begin and end have different `task_data`.
steps:
- teams:
    steps:
    - parallel:
        steps: [task]
