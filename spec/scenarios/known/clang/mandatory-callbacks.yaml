version: 1
summary: In release 23 it is `device_unload`. Before release 17 it is every device callback.
steps: [{ask: {about: mandatory_callbacks}}]
