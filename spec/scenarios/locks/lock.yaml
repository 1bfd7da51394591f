version: 1
summary: A simple lock is initialized, set, unset and destroyed.
needs: [mutex_acquire]
steps:
  - lock
