version: 1
summary: What entry points answer to a tool whose initializer returned 0. Even a crash is no failure.
start: {libraries: [fails]}
callbacks: []
ignore: [run.no-crash]
steps: [{ask: {about: open_questions}}]
