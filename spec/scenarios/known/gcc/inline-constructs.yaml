version: 1
summary: These are static and `auto` loops, `distribute`, `masked`, `flush` and reductions.
steps:
- parallel:
    steps: [loop]
