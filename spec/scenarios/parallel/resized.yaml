version: 1
summary: Threads are reused by teams that grow.
# What libomp reports for a team that shrinks depends on a race, which no verdict should.
steps:
  - parallel: {threads: 2}
  - parallel: {threads: 3}
  - parallel: {threads: 4}
