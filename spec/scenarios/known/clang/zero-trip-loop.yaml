version: 1
summary: The same holds for `distribute` and `taskloop`.
steps:
- parallel:
    steps:
    - loop: {iterations: 0}
