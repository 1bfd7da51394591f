version: 1
summary: Barriers, tasks and parallel regions set it. Loops, locks, taskgroups and the rest do not.
inquire: true
steps: [lock]
