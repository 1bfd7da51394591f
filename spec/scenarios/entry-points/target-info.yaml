version: 1
summary: Outside a target region there is no target information.
steps:
  - ask: {about: target_info}
