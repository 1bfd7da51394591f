version: 1
summary: lock_init carries the hint.
needs: [lock_init]
steps:
  - lock: {hint: contended}
  - lock: {nest: true, hint: uncontended}
