version: 1
summary: A team of one still stores its result.
needs: [reduction]
steps:
  - parallel: {threads: 1, reduction: true}
