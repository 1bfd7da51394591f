version: 1
summary: '`task_data` still holds what the tool stored for the last league or serialized region.'
steps: [{teams: {teams: 1}}, {teams: {teams: 1}}]
