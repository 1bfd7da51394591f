version: 1
summary: The compiler turns it into a loop, and does not tell the runtime.
needs: [work]
steps: [{parallel: {steps: [sections]}}]
