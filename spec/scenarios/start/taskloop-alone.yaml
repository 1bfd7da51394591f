version: 1
summary: A taskloop has its events, when their callback is registered beside those of tasks alone.
for_each: callback
callbacks: [work, dispatch]
steps:
  - parallel:
      steps:
        - masked: {filter: 1, steps: [sample]}
        - masked: {steps: [{taskloop: {grainsize: 2}}]}
