version: 1
summary: These are every `cancel` event, the end of `sections` and of an ordered loop, and the end
  of a `task` reduction's taskgroup.
inquire: true
steps: [{parallel: {steps: [sections]}}]
