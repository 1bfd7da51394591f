version: 1
summary: Threads are reused by teams of other sizes.
steps:
  - parallel: {threads: 4}
  - parallel: {threads: 2}
  - parallel: {threads: 3}
