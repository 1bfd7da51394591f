version: 1
summary: An error directive reaches the tool.
needs: [error]
steps:
  - error: {message: look here}
