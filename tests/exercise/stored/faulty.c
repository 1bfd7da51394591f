/* Release 0.3.0 wrote known-version-1.yaml for this tool. */
int omp_get_thread_num(void);

static void on_switch(ompt_data_t *prior, ompt_task_status_t status, ompt_data_t *next) {
  next->value++;
}

static void on_thread(ompt_thread_t type, ompt_data_t *data) {
  if (type > ompt_thread_worker) abort();
  data->value = omp_get_thread_num();
}

static void on_region(ompt_data_t *task, void *frame, ompt_data_t *region) {
  region->ptr = malloc(100);
}

static int on_command(void) { exit(3); }

static void start(void) {
  lookup("ompt_get_sate");
  ON(task_schedule, on_switch), ON(thread_begin, on_thread);
  ON(parallel_begin, on_region), ON(control_tool, on_command);
}
