version: 1
summary: The log of the search names each library that was tried.
start: {libraries: [missing, no-tool, declines, accepts], log: true}
callbacks: []
steps: [parallel]
