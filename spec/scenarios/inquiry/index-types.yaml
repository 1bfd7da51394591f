version: 1
summary: Addresses and frames of loops of each index type, which enter the runtime by other calls.
inquire: true
ignore: [worksharing.chunks]
steps:
  - parallel:
      steps:
        - loop: {iterations: 2, schedule: dynamic, index: unsigned}
        - loop: {iterations: 2, schedule: dynamic, index: long}
        - loop: {iterations: 2, schedule: dynamic, index: unsigned long}
        - loop: {iterations: 2, schedule: guided, index: unsigned long}
        - loop: {iterations: 2, schedule: runtime, index: unsigned long}
        - loop: {iterations: 2, schedule: static, index: unsigned}
        - loop: {iterations: 2, schedule: static, index: long}
        - loop: {iterations: 2, schedule: static, index: unsigned long}
        - loop: {iterations: 2, schedule: dynamic, index: unsigned long, steps: [ordered]}
        - loop: {iterations: 2, schedule: static, index: unsigned long, steps: [ordered]}
