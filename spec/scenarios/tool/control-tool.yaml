version: 1
summary: omp_control_tool reaches the tool.
needs: [control_tool]
steps:
  - parallel
  - control_tool: {command: 70, modifier: 3}
