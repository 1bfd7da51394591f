version: 1
summary: '`dependence_type` is no enumerator; it is usually 0. An assertion of the allocator can fail later.'
steps:
- taskwait:
    depend:
    - {inoutset: a}
