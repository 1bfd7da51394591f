version: 1
summary: Addresses, frames and implementations of locks.
inquire: true
steps:
  - lock
  - lock: {test: true}
  - lock: {nest: true, depth: 2}
  - lock: {nest: true, test: true, depth: 2}
  - lock: {steps: [{parallel: {steps: [failed_test]}}]}
  - critical
  - atomic: {locked: true}
