version: 1
summary: If the program ends first, it goes from the closing barrier's begin straight to `thread_end`.
slow_workers: true
slowest: 2
trial: {runs: 4}
steps:
- parallel: {threads: 3, steps: [{masked: {filter: 2, steps: [sample]}}]}
- parallel
