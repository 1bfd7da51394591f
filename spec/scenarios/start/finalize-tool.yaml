version: 1
summary: ompt_finalize_tool ends every thread and task, and then the tool.
steps: [parallel, finalize_tool]
