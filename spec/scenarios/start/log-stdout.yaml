version: 1
summary: The log of the search can go to stdout.
start: {libraries: [missing, no-tool, declines, accepts], log: stdout}
callbacks: []
steps: [parallel]
