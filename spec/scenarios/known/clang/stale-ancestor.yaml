version: 1
summary: A team that is used again keeps the parent of its workers' implicit tasks.
inquire: true
steps: [parallel, {task: {steps: [parallel]}}]
