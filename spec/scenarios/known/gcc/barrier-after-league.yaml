version: 1
summary: The kind is `ompt_sync_region_barrier_teams`.
steps: [teams, parallel]
