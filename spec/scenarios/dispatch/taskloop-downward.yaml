version: 1
summary: The chunks of a taskloop that counts down are given in logical iterations.
needs: [dispatch]
steps:
  - parallel:
      steps:
        - masked: {steps: [{taskloop: {iterations: 6, num_tasks: 2, down: true}}]}
