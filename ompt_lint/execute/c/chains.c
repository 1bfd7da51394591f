/* Notes once each way in which the runtime came to call a callback. A site alone may be in a helper
   that serves many constructs, or in a function whose name was stripped. Only scenarios pay for it. */
enum { CHAIN_LENGTH = 6, CHAINS_KEPT = 2048 };
typedef struct { const void *site; int count; uintptr_t addresses[CHAIN_LENGTH]; } chain_t;

static int notes_chains;
static uint64_t chains_seen[CHAINS_KEPT];

static _Unwind_Reason_Code add_to_chain(struct _Unwind_Context *context, void *state) {
  chain_t *chain = state;
  uintptr_t address = _Unwind_GetIP(context);
  if (chain->count || address == (uintptr_t)chain->site) chain->addresses[chain->count++] = address;
  return chain->count < CHAIN_LENGTH ? _URC_NO_REASON : _URC_END_OF_STACK;
}

static void note_chain(const void *site) {
  chain_t chain = {site};
  uint64_t hash = 0;
  int saved_errno = errno;
  _Unwind_Backtrace(add_to_chain, &chain);
  for (int index = 0; index < chain.count; index++) hash = (hash ^ chain.addresses[index]) * 0x100000001b3;
  if (__atomic_exchange_n(&chains_seen[hash % CHAINS_KEPT], hash, __ATOMIC_RELAXED) != hash)
    note_call_chain(chain.addresses, chain.count);
  note_module_of(site);
  errno = saved_errno;
}
