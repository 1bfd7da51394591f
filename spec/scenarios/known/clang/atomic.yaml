version: 1
summary: The compiler emits an instruction and no call. The requirement is a pedantic one, which this
  scenario asks for.
pedantic: true
steps: [atomic]
