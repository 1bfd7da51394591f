version: 1
summary: Addresses and frames in sections and single.
inquire: true
steps:
  - parallel: {steps: [sections, single, {single: {nowait: true}}]}
  - single
