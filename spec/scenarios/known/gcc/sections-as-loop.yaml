version: 1
summary: '`work` has a loop''s type, and `dispatch` a chunk''s kind.'
steps:
- parallel:
    steps: [sections]
