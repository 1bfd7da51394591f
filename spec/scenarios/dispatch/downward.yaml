version: 1
summary: The chunks of a loop that counts down are given in logical iterations.
needs: [dispatch]
steps:
  - parallel:
      steps:
        - loop: {iterations: 9, schedule: dynamic, chunk: 2, down: true}
        - loop: {iterations: 6, schedule: static, down: true}
