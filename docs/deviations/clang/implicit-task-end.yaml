version: 1
summary: The primary thread passes the team's size, and the initial task passes its region. Only `--pedantic`
  reports it.
pedantic: true
steps: [parallel]
