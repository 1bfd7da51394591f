version: 1
summary: Without offloading, the numbers of devices are those of the routines.
steps:
  - ask: {about: devices}
