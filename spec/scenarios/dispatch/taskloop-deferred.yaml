version: 1
summary: Each deferred task of a taskloop dispatches its chunk.
needs: [dispatch]
steps:
  - parallel:
      steps:
        - masked: {filter: 1, steps: [sample]}
        - masked: {steps: [{taskloop: {iterations: 11, num_tasks: 3}}, {taskloop: {iterations: 6, grainsize: 2, stride: 3}}]}
