version: 1
summary: '`start` is the lowest value of the loop variable in the chunk, and not its first logical iteration.'
needs: [dispatch]
steps: [{parallel: {steps: [{loop: {schedule: dynamic, stride: 3, nowait: true}}]}}]
