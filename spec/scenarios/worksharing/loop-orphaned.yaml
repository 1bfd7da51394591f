version: 1
summary: A loop outside any parallel construct binds to the initial team.
needs: [work]
without: [dispatch]
steps:
  - loop: {schedule: static}
