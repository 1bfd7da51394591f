version: 1
summary: The log of a search that finds a tool in the process.
start: {preload: accepts, log: stdout}
callbacks: []
steps: [parallel]
