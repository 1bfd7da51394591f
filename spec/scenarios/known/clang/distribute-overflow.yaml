version: 1
summary: The loop runs far more iterations than it has. gcc's code does the same.
steps:
- teams:
    steps:
    - distribute: {iterations: 2147483000, chunk: 1048575}
