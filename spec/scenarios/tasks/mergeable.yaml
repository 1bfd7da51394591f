version: 1
summary: A mergeable task says so.
needs: [task_create]
steps:
  - parallel:
      threads: 2
      steps:
        - task: {mergeable: true}
