version: 1
summary: The address that the end of the region stored is still there, and is taken for the new call's.
inquire: true
steps: [{parallel: {steps: [{masked: {filter: 1, steps: [sample]}}, {masked: {steps: [{task: {final: true, steps: [task]}}]}}]}}]
