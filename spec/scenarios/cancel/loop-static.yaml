version: 1
summary: A cancelled static loop still ends its work region.
needs: [cancel]
without: [dispatch]
steps:
  - parallel:
      threads: 2
      steps:
        - loop: {schedule: static, steps: [cancel]}
