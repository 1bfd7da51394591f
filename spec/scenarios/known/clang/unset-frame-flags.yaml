version: 1
summary: They hold whatever the memory held, so what a tool reads differs from run to run.
inquire: true
steps: [{parallel: {threads: 1, steps: [{parallel: {if: false, steps: [barrier]}}]}}, {teams: {teams: 2, steps: [parallel]}}]
