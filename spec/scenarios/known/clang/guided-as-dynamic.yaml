version: 1
summary: The runtime reports the schedule that it falls back on. It is an error from OpenMP 5.2 on.
inquire: true
steps: [{parallel: {steps: [{loop: {iterations: 2, schedule: guided}}]}}]
