version: 1
summary: It needs no tool. libgomp finishes.
trial: {seconds: 0.3}
steps:
- parallel:
    threads: 6
    steps:
    - loop:
        schedule: runtime
        steps: [cancel]
- parallel:
    threads: 5
    steps: [sections]
