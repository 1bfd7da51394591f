version: 1
summary: No thread gets a number that another has had.
steps:
  - ask: {about: unique_ids}
  - parallel: {threads: 3, steps: [{ask: {about: unique_ids}}]}
