version: 1
summary: The chunks of a loop with a stride are given in logical iterations.
needs: [dispatch]
steps:
  - parallel:
      steps:
        - loop: {iterations: 9, schedule: dynamic, chunk: 2, stride: 3}
        - loop: {iterations: 6, schedule: static, stride: 2}
