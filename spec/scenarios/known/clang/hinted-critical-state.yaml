version: 1
summary: The state stays `ompt_state_work_parallel`.
inquire: true
steps:
  - parallel:
      steps:
        - barrier
        - critical: {hint: uncontended, steps: [sample]}
