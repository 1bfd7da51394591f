version: 1
summary: Iterations 0 and 1 are dispatched; 2 and 3 run without an event.
needs: [dispatch]
steps:
- parallel:
    steps:
    - loop: {schedule: static, chunk: 1}
