version: 1
summary: An assertion in `kmp_csupport.cpp` fails. Other team sizes give a segmentation fault.
default_threads: 2
steps:
- teams:
    teams: 1
    steps:
    - parallel:
        if: false
        steps:
        - parallel: {threads: 3}
