version: 1
summary: Iterations 0 and 1 are dispatched; 2 and 3 run without an event.
needs: [dispatch]
inquire: true
steps:
- teams:
    steps:
    - distribute: {chunk: 1}
