version: 1
summary: It answers 0 for a callback that was just registered.
steps: [{ask: {about: callbacks_in_initializer}}]
