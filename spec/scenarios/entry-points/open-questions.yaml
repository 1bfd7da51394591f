version: 1
summary: Entry points return where the specification leaves their answer open.
steps:
  - ask: {about: open_questions}
  - parallel: {steps: [{ask: {about: open_questions}}, {task: {steps: [{ask: {about: open_questions}}]}}]}
