version: 1
summary: Regions that run on one thread are reported like any other.
steps:
  - parallel: {threads: 1}
  - parallel: {threads: 4, if: false}
