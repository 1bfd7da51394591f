# Records that hold what the runtime's entry points answered. Fields are as in recording.yaml.
version: 1
records: {}
