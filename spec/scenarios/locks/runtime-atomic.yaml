version: 1
summary: An atomic region that the runtime guards reports its mutex.
needs: [mutex_acquire]
steps:
  - parallel: {steps: [{atomic: {locked: true}}]}
