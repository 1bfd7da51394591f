version: 1
summary: Every entry point can be looked up, and states and mutex implementations enumerated.
inquire: true
steps: []
