version: 1
summary: The compiler has one thread do it all.
needs: [work]
steps: [{parallel: {steps: [workshare]}}]
