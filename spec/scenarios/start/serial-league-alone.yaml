version: 1
summary: A team of one thread in a league has its events, when their callback is the only one registered.
for_each: callback
callbacks: [implicit_task, parallel_begin, parallel_end, work, dispatch]
ignore: [tool.inquiry, parallel.encountering-task, parallel.league-region]
steps:
  - teams: {teams: 1, steps: [{parallel: {threads: 1}}, {parallel: {if: false}}]}
  - teams: {teams: 2, steps: [{parallel: {threads: 1}}, distribute]}
