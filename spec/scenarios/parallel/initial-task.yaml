version: 1
summary: The initial thread and its task begin and end.
needs: [implicit_task]
steps: []
