version: 1
summary: The outer sum comes out below 5, also without a tool. At `-O0` the program may crash instead.
optimize: 2
reduction_method: tree
trial: {runs: 4, seconds: 0.5}
steps:
- parallel:
    threads: 5
    reduction: true
    steps:
    - task:
        steps:
        - parallel: {threads: 5, reduction: true}
