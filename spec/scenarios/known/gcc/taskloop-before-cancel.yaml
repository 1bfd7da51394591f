version: 1
summary: gcc 12 tests an uninitialized value there, so the rest of the region can be skipped, on libgomp
  too.
steps:
- parallel:
    steps: [taskloop, cancel]
