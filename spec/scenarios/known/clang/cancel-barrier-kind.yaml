version: 1
summary: The extra barrier is reported as implicit or explicit.
steps:
- parallel:
    steps: [cancel]
