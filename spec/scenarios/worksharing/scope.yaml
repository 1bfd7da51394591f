version: 1
summary: Each thread reports a scope region and its barrier.
needs: [work]
steps:
  - parallel: {steps: [scope, {scope: {nowait: true}}]}
