version: 1
summary: It needs no tool. libgomp runs it.
steps:
- loop:
    steps: [doacross]
