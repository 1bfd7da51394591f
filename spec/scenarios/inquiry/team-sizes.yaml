version: 1
summary: Teams that grow and shrink, and that a runtime may therefore reuse.
inquire: true
steps:
  - parallel: {steps: [parallel, {parallel: {threads: 3}}]}
  - parallel: {threads: 3}
  - parallel
