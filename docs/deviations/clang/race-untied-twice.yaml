version: 1
summary: One thread resumes the task before the other has reported leaving it.
steps:
- parallel:
    threads: 4
    steps:
    - loop:
        iterations: 64
        steps:
        - task:
            untied: true
            steps:
            - task: {untied: true}
