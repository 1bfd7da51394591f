version: 1
summary: Four sections on two threads give two events. A thread that gets no section reports one too.
needs: [dispatch]
steps:
- parallel:
    steps:
    - sections: {count: 4}
