version: 1
summary: The initializer's `initial_device_num` is likewise always 0.
steps: [{ask: {about: devices}}]
