version: 1
summary: The state is `ompt_state_work_serial` in some serialized regions, and `ompt_state_work_parallel`
  after some constructs outside all regions.
inquire: true
steps: [{parallel: {if: false, steps: [flush]}}, task, barrier]
