version: 1
summary: An inner region is serialized because only one level may be active.
active_levels: 1
steps:
  - parallel:
      threads: 2
      steps:
        - parallel: {threads: 2}
