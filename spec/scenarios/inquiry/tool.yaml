version: 1
summary: Return addresses of error and omp_control_tool.
inquire: true
steps: [error, control_tool]
