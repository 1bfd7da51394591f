version: 1
summary: Nothing is recorded in a pause, and the other device goes on.
inquire: true
needs: [target_emi]
ignore: [target.task]
steps:
  - target
  - ask: {about: pause_trace}
  - target
  - target: {device: 1}
  - ask: {about: resume_trace}
  - target
