version: 1
summary: The outer region and its implicit task end twice.
steps:
- parallel:
    threads: 1
    steps:
    - parallel:
        threads: 1
        steps:
        - parallel: {threads: 1}
