version: 1
summary: Addresses and frames of worksharing and reductions in a team of one.
inquire: true
ignore: [worksharing.chunks, worksharing.section-dispatch]
steps:
  - parallel:
      threads: 1
      reduction: true
      steps:
        - loop: {iterations: 2, schedule: static, reduction: true}
        - loop: {iterations: 2, schedule: dynamic, reduction: true, nowait: true}
        - loop: {iterations: 2, schedule: auto, index: unsigned}
        - sections
        - single
