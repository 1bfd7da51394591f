version: 1
summary: A loop's reduction by the tree method is reported, with one implicit barrier.
needs: [reduction]
without: [dispatch]
reduction_method: tree
steps:
  - parallel:
      threads: 4
      steps:
        - loop: {iterations: 8, schedule: static, reduction: true}
