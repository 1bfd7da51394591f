version: 1
summary: omp_test_nest_lock reports ompt_mutex_test_nest_lock.
needs: [mutex_acquire]
steps:
  - lock: {test: true, nest: true, depth: 2}
