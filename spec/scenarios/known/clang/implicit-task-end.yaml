version: 1
summary: The primary thread passes the team's size, and the initial task passes its region. The
  requirement is a pedantic one, which this scenario asks for.
pedantic: true
steps: [parallel]
