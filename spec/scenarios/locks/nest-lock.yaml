version: 1
summary: A nestable lock is set three times by its owner.
needs: [mutex_acquire]
steps:
  - lock: {nest: true, depth: 3}
