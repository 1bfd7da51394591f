version: 1
summary: A tool in the address space comes before OMP_TOOL_LIBRARIES.
start: {preload: accepts, libraries: [accepts]}
callbacks: []
steps: [parallel, control_tool]
