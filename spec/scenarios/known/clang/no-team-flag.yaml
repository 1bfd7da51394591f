version: 1
summary: Its flags have only the invoker.
steps: [parallel]
