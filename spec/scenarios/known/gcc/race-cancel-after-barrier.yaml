version: 1
summary: Its implicit task never ends, and the next region can hang.
slow_workers: true
trial: {runs: 16, seconds: 0.3}
steps:
- parallel:
    steps: [single, cancel]
