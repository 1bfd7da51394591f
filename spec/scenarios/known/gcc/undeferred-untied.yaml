version: 1
summary: A `taskgroup` or a `taskloop` in the task gives a segmentation fault.
steps:
- parallel:
    steps:
    - task:
        if: false
        untied: true
        steps: [taskloop]
