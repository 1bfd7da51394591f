version: 1
summary: A mutex with a hint has its events, when their callback is the only one registered.
for_each: callback
callbacks: [lock_init, lock_destroy, mutex_acquire, mutex_acquired, mutex_released]
steps:
  - lock: {hint: contended}
  - lock: {nest: true, hint: uncontended}
  - critical: {hint: contended}
  - critical: {hint: uncontended}
