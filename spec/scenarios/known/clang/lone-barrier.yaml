version: 1
summary: The text makes no exception for it. It is a note, unless the run or the scenario is pedantic.
pedantic: true
ignore: [parallel.end-arguments]
steps: [{parallel: {threads: 1}}]
