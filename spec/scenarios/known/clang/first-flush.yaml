version: 1
summary: It does not start the runtime.
cold: true
steps: [flush]
