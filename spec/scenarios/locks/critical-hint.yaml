version: 1
summary: A critical region reports the hint that it was given.
needs: [mutex_acquire]
steps:
  - parallel: {steps: [{critical: {hint: contended}}]}
