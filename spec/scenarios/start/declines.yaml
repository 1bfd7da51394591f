version: 1
summary: After a tool in the address space declines, the search goes on.
start: {preload: declines, libraries: [accepts]}
callbacks: []
steps: [parallel, control_tool]
