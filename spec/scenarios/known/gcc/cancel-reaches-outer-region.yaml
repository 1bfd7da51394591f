version: 1
summary: The task is created after the inner region has ended. libgomp runs it.
steps:
- parallel:
    threads: 1
    steps:
    - parallel:
        threads: 1
        steps: [cancel]
    - task
