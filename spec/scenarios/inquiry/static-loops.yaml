version: 1
summary: Addresses and frames in loops with a static schedule.
inquire: true
ignore: [worksharing.chunks]
steps:
  - parallel:
      steps:
        - loop: {schedule: static}
        - loop: {schedule: static, chunk: 2, index: long}
        - loop: {schedule: static, iterations: 1, nowait: true}
  - loop: {schedule: static}
