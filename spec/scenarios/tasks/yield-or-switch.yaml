version: 1
summary: A task that makes way at a taskyield yields, and at a taskwait switches.
needs: [task_schedule]
steps:
  - parallel:
      steps:
        - masked: {filter: 1, steps: [sample]}
        - masked: {steps: [task, taskyield, task, taskwait, {task: {steps: [task, taskyield]}}, taskwait]}
