version: 1
summary: It gets the `parallel_data` and `task_data` of what encloses it. Later events, and `ompt_get_task_info`,
  name the wrong region and task.
steps:
- teams:
    steps:
    - parallel: {threads: 1}
