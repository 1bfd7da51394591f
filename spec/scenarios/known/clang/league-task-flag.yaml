version: 1
summary: The text asks for both flags. It is a note, unless the run is pedantic.
inquire: true
steps: [{teams: {teams: 2}}]
