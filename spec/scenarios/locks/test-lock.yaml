version: 1
summary: omp_test_lock reports ompt_mutex_test_lock.
needs: [mutex_acquire]
steps:
  - lock: {test: true}
