version: 1
summary: omp_control_tool tells that the tool has no callback for it.
without: [control_tool]
steps: [parallel, control_tool]
