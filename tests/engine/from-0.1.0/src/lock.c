int acme_try_lock(void) {
  if (acme_tool.ompt_callback_mutex_acquired)
    acme_tool.ompt_callback_mutex_acquired(ompt_mutex_lock, 0, 0);
}
