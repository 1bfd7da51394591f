version: 1
summary: The cancelling thread waits at an extra barrier that the others never reach. gcc's code finishes.
trial: {seconds: 0.3}
steps:
- parallel:
    steps:
    - cancel: {only: 0}
