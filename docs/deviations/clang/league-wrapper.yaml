version: 1
summary: The extra region has its own implicit task, and asks for threads that never begin.
steps: [teams]
