version: 1
summary: Places and partitions are those of the affinity routines.
steps:
  - parallel: {steps: [{ask: {about: places}}]}
  - ask: {about: places}
