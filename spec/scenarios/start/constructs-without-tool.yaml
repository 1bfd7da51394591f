version: 1
summary: Each kind of region runs right when no tool is started.
start: {omp_tool: disabled}
callbacks: []
steps:
  - parallel: {reduction: true, steps: [{loop: {schedule: dynamic}}, sections, {single: {steps: [task]}}, critical]}
  - parallel: {threads: 1, steps: [{parallel: {if: false}}, parallel]}
  - teams: {teams: 1, steps: [{parallel: {threads: 1}}]}
  - teams: {steps: [{parallel: {threads: 1}}, parallel]}
  - lock
