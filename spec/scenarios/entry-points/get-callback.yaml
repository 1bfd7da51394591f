version: 1
summary: ompt_get_callback tells registered callbacks from others.
without: [flush]
unregister: [masked]
steps:
  - ask: {about: callbacks}
