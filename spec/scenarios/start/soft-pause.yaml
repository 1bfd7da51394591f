version: 1
summary: Events go on after a soft pause.
steps:
  - parallel: {steps: [critical]}
  - pause
  - parallel: {steps: [critical]}
