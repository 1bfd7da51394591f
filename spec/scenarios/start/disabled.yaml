version: 1
summary: With OMP_TOOL=disabled, no tool is started.
start: {omp_tool: disabled, preload: accepts, libraries: [accepts]}
callbacks: []
steps: [parallel, control_tool]
