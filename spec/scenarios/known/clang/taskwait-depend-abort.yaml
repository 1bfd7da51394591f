version: 1
summary: An assertion in `kmp_taskdeps.cpp` fails if the task runs at the closing barrier and the
  tool stores data for its implicit tasks. An undeferred task with `depend` does the same.
steps:
- parallel:
    threads: 4
    steps:
    - task:
        steps:
        - taskwait:
            depend:
            - {out: a}
