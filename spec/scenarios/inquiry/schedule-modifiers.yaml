version: 1
summary: Loops with the simd modifier, and ordered loops of each schedule.
inquire: true
ignore: [worksharing.chunks]
steps:
  - parallel:
      steps:
        - loop: {schedule: guided, iterations: 24, simd: true}
        - loop: {schedule: runtime, simd: true}
        - loop: {schedule: static, steps: [ordered]}
        - loop: {schedule: static, chunk: 1, steps: [ordered]}
        - loop: {schedule: guided, iterations: 12, steps: [ordered]}
        - loop: {schedule: auto, steps: [ordered]}
