version: 1
summary: '`ompt_set_callback` answers `ompt_set_always` to both, and only the `_emi` form is dispatched.'
needs: [target_emi]
steps: [{ask: {about: both_forms}}]
