version: 1
summary: It needs no tool, and can also hang or fail an assertion in `kmp_dispatch.cpp`. libgomp runs
  them all.
trial: {seconds: 0.3}
steps:
- parallel:
    steps:
    - loop:
        schedule: dynamic
        steps: [cancel]
- parallel:
    steps:
    - loop: {schedule: dynamic}
