version: 1
summary: Without OMP_TOOL, a tool is started.
start: {omp_tool: unset, libraries: [accepts]}
callbacks: []
steps: [parallel, control_tool]
