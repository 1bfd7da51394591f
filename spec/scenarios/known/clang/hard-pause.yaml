version: 1
summary: It needs no tool.
steps:
  - parallel: {steps: [critical]}
  - pause: {level: hard}
  - parallel: {steps: [critical]}
