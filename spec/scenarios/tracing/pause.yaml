version: 1
summary: Nothing is recorded in a pause.
inquire: true
needs: [target_emi]
ignore: [target.task]
steps:
  - target
  - ask: {about: pause_trace}
  - target
  - ask: {about: resume_trace}
  - target
