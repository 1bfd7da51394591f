version: 1
summary: The program runs without a tool if all decline.
start: {libraries: [declines]}
callbacks: []
steps: [parallel, control_tool]
