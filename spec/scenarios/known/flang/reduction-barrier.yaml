version: 1
summary: It is reported as a second barrier of the loop.
steps: [{parallel: {steps: [{loop: {reduction: true}}]}}]
