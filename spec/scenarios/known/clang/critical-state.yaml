version: 1
summary: The runtime lists `ompt_state_wait_critical`, and does not use it. With some hints the thread is said to work.
inquire: true
steps: [{parallel: {steps: [barrier, {critical: {steps: [sample]}}]}}]
