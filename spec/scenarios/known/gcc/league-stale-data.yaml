version: 1
summary: '`task_data` still holds what the tool stored for the serialized region.'
steps:
- parallel: {threads: 1}
- teams: {teams: 1}
