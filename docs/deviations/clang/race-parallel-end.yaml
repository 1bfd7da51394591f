version: 1
summary: The runtime frees a nested team before it reports the end, so `parallel_data` can be that
  of a region that has just begun elsewhere.
callbacks: [parallel_begin, parallel_end]
steps:
- parallel:
    threads: 4
    steps:
    - loop:
        iterations: 200
        steps: [parallel]
