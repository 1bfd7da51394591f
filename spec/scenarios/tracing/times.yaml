version: 1
summary: The device's time translates to the host's.
inquire: true
needs: [target_emi]
ignore: [target.task]
steps:
  - target
  - ask: {about: device_time}
