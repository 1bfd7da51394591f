version: 1
summary: A stand-alone ordered construct announces its sink and its source.
without: [dispatch]
needs: [dependences]
steps:
  - parallel:
      threads: 2
      steps:
        - loop: {iterations: 6, schedule: static, steps: [doacross]}
        - loop: {iterations: 4, schedule: static, steps: [{doacross: {dimensions: 2}}]}
