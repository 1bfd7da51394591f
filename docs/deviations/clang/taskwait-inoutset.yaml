version: 1
summary: '`dependence_type` is no enumerator; it is usually 0.'
steps:
- taskwait:
    depend:
    - {inoutset: a}
