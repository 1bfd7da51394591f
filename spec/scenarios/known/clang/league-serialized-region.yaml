version: 1
summary: It has no `parallel_begin`, implicit task or `parallel_end`.
steps:
- teams:
    steps:
    - parallel:
        steps:
        - parallel: {if: false}
