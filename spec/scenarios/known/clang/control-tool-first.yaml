version: 1
summary: It returns `omp_control_tool_notool`, since the runtime has not started.
cold: true
steps: [control_tool]
