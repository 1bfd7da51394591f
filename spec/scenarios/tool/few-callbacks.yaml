version: 1
summary: Events do not depend on callbacks that are not registered.
callbacks: [sync_region_wait, mutex_released, work]
needs: [work]
steps:
  - parallel:
      threads: 2
      steps:
        - single
        - barrier
        - critical
