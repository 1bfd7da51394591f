version: 1
summary: A sampling profiler then takes the program's own frames for the runtime's.
inquire: true
steps: [{task: {depend: [{inout: a}]}}]
