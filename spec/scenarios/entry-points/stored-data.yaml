version: 1
summary: Whether a callback gets what the tool stored last in the data of a task or a region.
callbacks: []
steps:
  - ask: {about: stored_data}
  - parallel: {steps: [barrier, task, taskwait]}
  - parallel: {threads: 1, steps: [task, {parallel: {threads: 1}}, parallel]}
  - parallel: {if: false, steps: [{parallel: {if: false}}]}
  - teams: {teams: 1, steps: [{parallel: {threads: 1}}, parallel]}
  - teams: {steps: [{parallel: {threads: 1}}, parallel]}
  - teams: {teams: 1}
  - teams
