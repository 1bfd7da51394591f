version: 1
summary: A loop that takes a trapezoidal schedule from OMP_SCHEDULE, where the runtime has one.
inquire: true
runtime_schedule: trapezoidal
steps:
  - parallel:
      steps:
        - loop: {schedule: runtime, iterations: 30}
        - loop: {schedule: runtime, iterations: 1}
  - loop: {schedule: runtime}
