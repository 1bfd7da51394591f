version: 1
summary: One thread cancels its region while the others wait in a barrier.
needs: [cancel]
without: [dispatch]
steps:
  - parallel:
      threads: 3
      steps:
        - cancel: {only: 0}
        - barrier
