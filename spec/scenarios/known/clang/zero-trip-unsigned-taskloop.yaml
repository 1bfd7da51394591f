version: 1
summary: Tasks are created and dispatched for those iterations, though none runs.
steps:
- taskloop: {iterations: 0, index: unsigned}
