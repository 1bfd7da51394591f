version: 1
summary: The same holds for taskloops, and with gcc.
steps:
- task: {mergeable: true}
