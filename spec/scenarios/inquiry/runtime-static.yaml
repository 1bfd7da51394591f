version: 1
summary: A loop that takes a static schedule from OMP_SCHEDULE.
inquire: true
runtime_schedule: static
steps:
  - parallel:
      steps:
        - loop: {schedule: runtime, iterations: 30}
        - loop: {schedule: runtime, iterations: 1}
  - loop: {schedule: runtime}
