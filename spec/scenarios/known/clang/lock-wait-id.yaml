version: 1
summary: '`ompt_get_state` gives the address of the runtime''s lock, and the events that of the program''s.'
inquire: true
steps: [{parallel: {steps: [barrier, {lock: {shared: true, steps: [sample]}}]}}]
