version: 1
summary: A tool in the address space is found though it is linked after the runtime.
start: {preload: accepts, after_runtime: true, libraries: [accepts]}
callbacks: []
steps: [parallel]
