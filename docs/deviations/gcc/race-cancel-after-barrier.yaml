version: 1
summary: Its implicit task never ends, and the next region can hang.
steps:
- parallel:
    steps: [single, cancel]
