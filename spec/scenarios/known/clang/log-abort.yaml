version: 1
summary: With `OMP_TOOL_VERBOSE_INIT` set to a file, the C library reports a double free.
start: {libraries: [accepts], log: true}
callbacks: []
steps: [parallel]
