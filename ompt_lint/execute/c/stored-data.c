/* For `stored_data`. A runtime may hand out copies of a data object, and a copy can be out of date.
   These callbacks store a new value whenever they get an object, and look whether the last came back. */

static void store_again(const char *what, data_t *data, int is_new) {
  static uint64_t objects, stored[MANY];
  if (!data) return;
  if (is_new) data->value = next(&objects) % MANY;
  else record_choice(what, data->value && data->value == stored[data->value % MANY] ? "the value stored last" : "another value");
  data->value += MANY;
  stored[data->value % MANY] = data->value;
}

static void store_at_parallel_begin(data_t *task, void *frame, data_t *region) {
  store_again("the task's data in parallel_begin", task, 0);
  store_again(NULL, region, 1);
}

static void store_at_parallel_end(data_t *region, data_t *task) {
  store_again("the region's data in parallel_end", region, 0);
  store_again("the task's data in parallel_end", task, 0);
}

/* Of a team, only the primary thread touches the region's data. */
static void store_at_implicit_task(int endpoint, data_t *region, data_t *task, unsigned size, unsigned index) {
  int begins = endpoint == ompt_scope_begin;
  if (begins && !index) store_again("the region's data in implicit_task", region, 0);
  store_again("the task's data at the end of implicit_task", task, begins);
}

static void store_at_sync_region(int kind, int endpoint, data_t *region, data_t *task) {
  store_again("the task's data in sync_region or sync_region_wait", task, 0);
}

static void store_at_task_create(data_t *task, void *frame, data_t *created) {
  store_again("the task's data in task_create", task, 0);
  store_again(NULL, created, 1);
}

static void store_at_task_schedule(data_t *prior, int status, data_t *following) {
  store_again("the prior task's data in task_schedule", prior, 0);
  store_again("the next task's data in task_schedule", following, 0);
}

static void start_storing(setter_t set) {
  set(ompt_callback_parallel_begin, (void (*)(void))store_at_parallel_begin);
  set(ompt_callback_parallel_end, (void (*)(void))store_at_parallel_end);
  set(ompt_callback_implicit_task, (void (*)(void))store_at_implicit_task);
  set(ompt_callback_sync_region, (void (*)(void))store_at_sync_region);
  set(ompt_callback_sync_region_wait, (void (*)(void))store_at_sync_region);
  set(ompt_callback_task_create, (void (*)(void))store_at_task_create);
  set(ompt_callback_task_schedule, (void (*)(void))store_at_task_schedule);
}
