version: 1
scalars:
  ompd_word_t: {type: int64_t}
events:
  ompt_callback_acme_idle: {id: 1000, signature: ompt_callback_acme_idle_t}
signatures:
  ompt_callback_acme_idle_t:
    returns: void
    params: [{name: cycles, type: uint64_t}]
