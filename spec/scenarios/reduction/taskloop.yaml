version: 1
summary: A taskloop with a reduction computes its sum.
needs: [reduction]
ignore: [tasks.taskloop-chunks]
steps:
  - taskloop: {reduction: true, num_tasks: 2}
