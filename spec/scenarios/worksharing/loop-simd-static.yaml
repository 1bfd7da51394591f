version: 1
summary: Each thread reports its part in a static loop whose chunks have the simd modifier.
needs: [work]
without: [dispatch]
steps:
  - parallel:
      steps:
        - loop: {schedule: static, chunk: 2, simd: true}
