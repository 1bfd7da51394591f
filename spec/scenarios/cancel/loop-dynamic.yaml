version: 1
summary: A cancelled dynamic loop still ends its work region.
needs: [cancel]
without: [dispatch]
steps:
  - parallel:
      threads: 2
      steps:
        - loop: {schedule: dynamic, steps: [cancel]}
