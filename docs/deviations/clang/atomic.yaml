version: 1
summary: The compiler emits an instruction and no call. Only `--pedantic` reports it.
pedantic: true
steps: [atomic]
