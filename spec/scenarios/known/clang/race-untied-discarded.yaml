version: 1
summary: When its taskgroup is cancelled, the task is dropped at a scheduling point that is no cancellation
  point.
trial: {runs: 8}
steps:
- parallel:
    steps:
    - single:
        steps:
        - taskgroup:
            steps:
            - task:
                untied: true
                steps:
                - task:
                    steps: [cancel]
                - taskwait
                - taskyield
