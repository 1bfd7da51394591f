version: 1
summary: The initial task begins with a `parallel_data` that `parallel_begin` never had.
steps: [{teams: {teams: 1}}]
