version: 1
summary: A tool whose initializer returns 0 gets no callback.
start: {libraries: [fails, accepts]}
callbacks: []
steps: [parallel, control_tool]
