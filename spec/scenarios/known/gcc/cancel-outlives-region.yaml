version: 1
summary: The next region's tasks are discarded. libgomp runs them.
steps:
- teams:
    steps:
    - parallel:
        steps: [cancel]
    - parallel:
        steps: [task]
