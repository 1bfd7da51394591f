version: 1
summary: '`ompt_get_state` answers `ompt_state_work_serial`, and not `ompt_state_undefined`.'
steps: [parallel, {ask: {about: foreign_thread}}]
