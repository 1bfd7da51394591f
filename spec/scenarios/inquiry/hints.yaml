version: 1
summary: Addresses, hints and implementations of mutexes with a hint.
inquire: true
steps:
  - lock: {hint: contended}
  - lock: {hint: uncontended}
  - lock: {hint: speculative}
  - lock: {hint: nonspeculative, nest: true}
  - critical: {hint: contended}
  - critical: {hint: uncontended}
