version: 1
summary: It happens with either compiler and without a tool. libgomp finishes.
steps:
- parallel:
    steps:
    - taskloop:
        if: false
        steps:
        - task:
            depend:
            - {mutexinoutset: c}
            steps: [lock]
