version: 1
summary: A thread that leaves through `cancel for` reports no `work` end.
steps:
- parallel:
    steps:
    - loop:
        schedule: dynamic
        steps: [cancel]
