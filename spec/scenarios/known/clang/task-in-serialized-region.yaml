version: 1
summary: '`task_data` is the outer region''s implicit task.'
steps:
- parallel:
    threads: 1
    steps:
    - task:
        steps:
        - parallel:
            threads: 1
            steps: [single]
