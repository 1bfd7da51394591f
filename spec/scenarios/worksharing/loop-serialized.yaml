version: 1
summary: A team of one reports its loops.
needs: [work]
without: [dispatch]
steps:
  - parallel:
      threads: 1
      steps:
        - loop: {schedule: static}
        - loop: {schedule: dynamic}
