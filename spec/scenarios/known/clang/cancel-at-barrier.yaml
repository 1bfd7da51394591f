version: 1
summary: The second thread leaves the region at the first loop's barrier, with no `cancel` event.
steps:
- parallel:
    steps:
    - cancel: {only: 0}
    - loop
    - loop
