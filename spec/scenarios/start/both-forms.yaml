version: 1
summary: The older form of a device callback is refused beside the newer.
needs: [target_emi]
steps:
  - ask: {about: both_forms}
