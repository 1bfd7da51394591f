version: 1
summary: Its parent is undeferred. It happens with either compiler and without a tool. libgomp runs
  it.
trial: {runs: 8, seconds: 0.3}
steps:
- parallel:
    steps:
    - loop:
        steps:
        - task:
            if: false
            steps:
            - task:
                depend:
                - {mutexinoutset: b}
                steps: [critical]
