version: 1
summary: '`start` is the value of the loop variable, and not the logical iteration, which counts from 0.'
needs: [dispatch]
steps: [{parallel: {steps: [{loop: {schedule: dynamic}}]}}]
