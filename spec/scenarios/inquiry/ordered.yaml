version: 1
summary: Addresses, frames and states around ordered regions.
inquire: true
steps:
  - parallel:
      steps:
        - loop: {schedule: static, chunk: 1, steps: [ordered]}
        - loop: {schedule: dynamic, steps: [doacross]}
