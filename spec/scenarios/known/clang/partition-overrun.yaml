version: 1
summary: It needs a partition with more places than the array has room for.
steps: [{ask: {about: places}}]
