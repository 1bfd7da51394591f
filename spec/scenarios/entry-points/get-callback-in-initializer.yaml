version: 1
summary: ompt_get_callback answers as soon as a callback is registered.
steps:
  - ask: {about: callbacks_in_initializer}
