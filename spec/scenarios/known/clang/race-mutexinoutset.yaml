version: 1
summary: It happens with either compiler and without a tool. libgomp finishes.
trial: {runs: 16, seconds: 0.3}
steps:
- parallel:
    threads: 3
    steps:
    - taskloop:
        if: false
        iterations: 12
        steps:
        - task:
            depend:
            - {mutexinoutset: c}
            steps: [lock]
