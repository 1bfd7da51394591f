/* The host's entry points. They answer from the state that the script has built up. */

enum { PLACES = 2, PROCS_IN_PLACE = 2, MAX_ANSWERS = 256 };
static ompt_callback_t callbacks[MAX_ANSWERS];
static int answers[MAX_ANSWERS];

static void begin_inquiry(const char *entry_point) {
  if (is_detached) misuse("ended-entry-point", entry_point);
  if (me->is_in_callback) note_activity();
  sample_in_callback();
}

static ompt_set_result_t ompt_set_callback(ompt_callbacks_t event, ompt_callback_t callback) {
  begin_inquiry(__func__);
  refuse_in_handler(__func__);
  if ((unsigned)event >= MAX_ANSWERS || !answers[event]) return ompt_set_error;
  if (callback && !is_replay()) say("registered %d", event);
  for (size_t pair = 0; callback && pair < COUNT(exclusive_events); pair++)
    for (int side = 0; side < 2; side++)
      if (exclusive_events[pair].events[side] == (int)event && callbacks[exclusive_events[pair].events[!side]])
        misuse("both-device-forms", exclusive_events[pair].names);
  callbacks[event] = answers[event] == ompt_set_never ? NULL : callback;
  return callback ? answers[event] : ompt_set_always;
}

static int ompt_get_callback(ompt_callbacks_t event, ompt_callback_t *callback) {
  begin_inquiry(__func__);
  refuse_in_handler(__func__);
  if ((unsigned)event >= MAX_ANSWERS || !callbacks[event]) return 0;
  return *callback = callbacks[event], 1;
}

static int ompt_enumerate_states(int current, int *next, const char **name) {
  size_t index = 0;
  refuse_in_handler(__func__);
  while (current != ompt_state_undefined && index < COUNT(states) && states[index++].value != current) {}
  while (index < COUNT(states) && !IS_IN_VERSION(states[index])) index++;
  if (index == COUNT(states)) return 0;
  return *next = states[index].value, *name = states[index].name, 1;
}

static int ompt_enumerate_mutex_impls(int current, int *next, const char **name) {
  refuse_in_handler(__func__);
  return current == ompt_mutex_impl_none ? (*next = 1, *name = "stand_in_lock", 1) : 0;
}

static ompt_data_t *ompt_get_thread_data(void) { begin_inquiry(__func__); return data_of(me->self); }
static int ompt_get_num_procs(void) { return PLACES * PROCS_IN_PLACE; }
static int ompt_get_num_devices(void) { return 1; }
static int ompt_get_num_places(void) { return TAKES(no_places) ? 0 : PLACES; }
static int ompt_get_place_num(void) { return TAKES(no_places) || !me->self ? -1 : me->number % PLACES; }
static int ompt_get_proc_id(void) { return ompt_get_place_num() < 0 ? -1 : ompt_get_place_num() * PROCS_IN_PLACE; }

static int ompt_get_place_proc_ids(int place, int size, int *ids) {
  refuse_in_handler(__func__);
  if (place < 0 || place >= ompt_get_num_places()) return 0;
  for (int index = 0; size >= PROCS_IN_PLACE && index < PROCS_IN_PLACE; index++) ids[index] = place * PROCS_IN_PLACE + index;
  return PROCS_IN_PLACE;
}

static int ompt_get_partition_place_nums(int size, int *places) {
  for (int index = 0; index < size && index < ompt_get_num_places(); index++) places[index] = index;
  return ompt_get_num_places();
}

static int ompt_get_state(ompt_wait_id_t *wait_id) {
  begin_inquiry(__func__);
  if (wait_id) *wait_id = me->state >= ompt_state_wait_mutex && me->state <= ompt_state_wait_ordered ? me->wait_id : ompt_wait_id_none;
  return me->self ? me->state : ompt_state_undefined;
}

static int is_unavailable(int level) { return !level && me->is_unavailable; }

static int ompt_get_parallel_info(int level, ompt_data_t **parallel_data, int *team_size) {
  begin_inquiry(__func__);
  object_t *task = level < 0 ? NULL : me->task;
  for (int up = 0; task && up < level; up++) task = task->region->storage ? task->outer : NULL;
  if (!task || is_unavailable(level)) return task != NULL;
  if (parallel_data) *parallel_data = data_of(task->region);
  if (team_size) *team_size = task->flags & ompt_task_initial ? 1 : task->team_size;
  return 2;
}

static int ompt_get_task_info(int level, int *flags, ompt_data_t **task_data, ompt_frame_t **frame,
                              ompt_data_t **parallel_data, int *thread_num) {
  begin_inquiry(__func__);
  object_t *task = level < 0 ? NULL : me->task;
  for (int up = 0; task && up < level; up++) task = task->region->storage ? task->below : NULL;
  if (!task || !task->storage) return 0;
  if (is_unavailable(level)) return 1;
  if (flags) *flags = task->flags;
  if (task_data) *task_data = data_of(task);
  mark_entry_to_runtime(task, level || me->is_in_runtime);
  if (frame) *frame = &task->storage->frame;
  if (parallel_data) *parallel_data = task->flags & ompt_task_initial && TAKES(no_initial_region) ? NULL : data_of(task->region);
  if (thread_num) *thread_num = task->thread_num;
  return 2;
}

static int ompt_get_task_memory(void **address, size_t *size, int block) { return *size = 0, 0; }

static int ompt_get_target_info(uint64_t *device_num, ompt_id_t *target_id, ompt_id_t *host_op_id) {
  if (!me->is_in_target) return 0;
  return *device_num = 0, *target_id = me->target, *host_op_id = me->operation, 1;
}

static uint64_t ompt_get_unique_id(void) {
  static uint64_t last;
  begin_inquiry(__func__);
  uint64_t id = __atomic_add_fetch(&last, 1, __ATOMIC_RELAXED);
  return TAKES(scattered_ids) ? id * 0x9E3779B97F4A7C15u : id;
}

static void ompt_finalize_tool(void) {
  if (is_shutting_down) return;
  if (me->task && (me->task->outer || me->task->below)) misuse("finalize-in-region", __func__);
  if (me->number != 1 || !me->task || me->task->below) say("left"), _exit(0);
  wind_down();
}

static ompt_interface_fn_t look_up(const entry_point_t *entries, size_t count, const char *name, const char *rule) {
  if (me->is_in_callback) note_activity();
  for (size_t index = 0; index < count; index++)
    if (!strcmp(entries[index].name, name)) return IS_IN_VERSION(entries[index]) ? entries[index].function : NULL;
  misuse(rule, name);
  return NULL;
}
