version: 1
summary: The program goes on after a hard pause.
steps:
  - parallel: {steps: [critical]}
  - pause: {level: hard}
  - parallel: {steps: [critical]}
