version: 1
summary: The runtime reads the address that the first thread stored last.
inquire: true
trial: {runs: 10}
steps: [{parallel: {steps: [barrier, {critical: {steps: [sample]}}]}}]
