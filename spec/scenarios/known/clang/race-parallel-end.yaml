version: 1
summary: The runtime frees a nested team before it reports the end, so `parallel_data` can be that
  of a region that has just begun elsewhere.
callbacks: [parallel_begin, parallel_end]
slow_callback: parallel_end
trial: {runs: 12}
steps:
- parallel:
    threads: 3
    steps:
    - loop:
        iterations: 12
        steps: [parallel]
