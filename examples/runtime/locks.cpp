// One routine of a runtime, spelt as LLVM's runtime spells its OMPT code.
#include "kmp.h"

int __kmpc_test_lock(ident_t *location, int thread, void **lock) {
#if OMPT_SUPPORT
  void *caller = OMPT_GET_RETURN_ADDRESS(0);
  if (ompt_enabled.ompt_callback_mutex_acquire)
    ompt_callbacks.ompt_callback(ompt_callback_mutex_acquire)(
        ompt_mutex_test_lock, 0, 0, (ompt_wait_id_t)lock, caller);
#endif
  if (!try_to_take(lock, thread))
    return 0;
#if OMPT_SUPPORT
  if (ompt_enabled.ompt_callback_mutex_acquired)
    ompt_callbacks.ompt_callback(ompt_callback_mutex_acquired)(
        ompt_mutex_lock, (ompt_wait_id_t)lock, caller);
#endif
  return 1;
}
