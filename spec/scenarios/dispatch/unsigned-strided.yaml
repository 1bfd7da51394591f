version: 1
summary: The chunks of an unsigned loop with a stride, in either direction, are given in logical iterations.
needs: [dispatch]
steps:
  - parallel:
      steps:
        - loop: {iterations: 7, schedule: dynamic, chunk: 3, stride: 2, index: unsigned long}
        - loop: {iterations: 7, schedule: dynamic, chunk: 3, stride: 2, index: unsigned long, down: true}
