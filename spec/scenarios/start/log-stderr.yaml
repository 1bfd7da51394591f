version: 1
summary: The log of the search can go to stderr.
start: {libraries: [missing, no-tool, declines, accepts], log: stderr}
callbacks: []
steps: [parallel]
