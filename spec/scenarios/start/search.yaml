version: 1
summary: OMP_TOOL_LIBRARIES is searched up to the first tool that accepts.
start: {libraries: [missing, no-tool, declines, accepts, accepts]}
callbacks: []
steps: [parallel, control_tool]
