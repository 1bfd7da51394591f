version: 1
summary: The runtime leaves the stride between chunks at 1, so a thread starts its share again from each iteration.
steps: [{parallel: {steps: [{loop: {schedule: static, chunk: 2, simd: true}}]}}]
