version: 1
summary: Addresses and frames in loops that the runtime deals out.
inquire: true
steps:
  - parallel:
      steps:
        - loop: {schedule: dynamic, monotonic: true}
        - loop: {schedule: dynamic, index: long}
        - loop: {schedule: guided, iterations: 24}
        - loop: {schedule: runtime, iterations: 6}
        - loop: {schedule: auto, nowait: true}
  - loop: {schedule: dynamic}
  - loop: {schedule: dynamic, steps: [ordered]}
