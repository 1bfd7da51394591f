version: 1
summary: A `taskwait` that the program lacks gets the dependences, and the task has `has_dependences`
  0.
steps:
- task:
    if: false
    depend:
    - {out: a}
