version: 1
summary: A team of four reports its region, its implicit tasks and its closing barrier.
steps:
  - parallel: {threads: 4}
