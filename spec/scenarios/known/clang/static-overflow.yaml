version: 1
summary: The bounds of the next chunk overflow. gcc's inline code does the same, on libgomp too.
steps:
- parallel:
    steps:
    - loop: {iterations: 2147483000, schedule: static, chunk: 1073741500}
