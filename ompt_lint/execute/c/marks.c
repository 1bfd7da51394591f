/* What generated programs call to say where they are and what they computed. */

static uint64_t last_token;

/* Called around each construct. Returns the mark's token. */
long ompt_lint_mark(const char *phase, long step, long parent, long value, long size) {
  int begins = !strcmp(phase, "begin"), opens = begins || !strcmp(phase, "enter");
  long token = opens ? (long)next(&last_token) : parent;
  data_t *task = NULL, *region = NULL;
  unsigned absent = opens ? 0 : NO_mark_step | NO_mark_parent | NO_mark_value | NO_mark_size;
  if (!begins || !get_task_info || get_task_info(0, NULL, &task, NULL, &region, NULL) != 2)
    absent |= NO_mark_task_data | NO_mark_parallel_data, task = region = NULL;
  record_mark_without(absent, phase, step, token, parent, value, size, task, region);
  return token;
}

void ompt_lint_result(long step, const char *what, long expected, long found) {
  record_result(step, what, expected, found);
}
