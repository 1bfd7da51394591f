version: 1
summary: The end of an implicit task has the arguments that the specification fixes.
pedantic: true
steps:
  - parallel: {threads: 2}
  - parallel: {threads: 1}
