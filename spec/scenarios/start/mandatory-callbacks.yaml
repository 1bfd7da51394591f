version: 1
summary: Each callback that every runtime must have is promised.
steps:
  - ask: {about: mandatory_callbacks}
