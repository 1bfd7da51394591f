version: 1
summary: They are deferred and not final, so the clause applies.
steps:
- parallel:
    steps:
    - taskloop: {untied: true}
