version: 1
summary: The other threads report both endpoints.
steps:
- parallel:
    steps: [single]
