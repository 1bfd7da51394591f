/* Traces each device that offers it, and records what comes back in the buffers. */

enum { MAX_DEVICES = 64, BUFFER_BYTES = 4096, FLUSH_MILLISECONDS = 2000 };
/* An ompt_record_ompt_t that holds a submission or a data operation. */
typedef struct {
  int type;
  uint64_t time, thread_id, target_id, host_op_id;
  union {
    struct { unsigned requested_num_teams, granted_num_teams; uint64_t end_time; } kernel;
    struct { int optype; void *src_addr; int src_device_num; void *dest_addr; int dest_device_num; uint64_t bytes, end_time; } data;
  };
} trace_record_t;
typedef struct {
  const void *device;
  lookup_t lookup;
  int (*advance)(const void *, void *, size_t, uint64_t, uint64_t *), (*type_at)(void *, uint64_t);
  trace_record_t *(*record_at)(void *, uint64_t);
  uint64_t (*clock)(const void *);
} traced_device_t;
typedef struct lent_buffer { struct lent_buffer *next; size_t size; char bytes[]; } lent_buffer_t;

static traced_device_t traced_devices[MAX_DEVICES];
static lent_buffer_t *lent_buffers;
static pthread_mutex_t lent_buffers_lock = PTHREAD_MUTEX_INITIALIZER;
static _Atomic int refuses_buffers, awaited_records;
static __thread int device_of_construct;

static const traced_device_t *traced_device(int device_num) {
  return (unsigned)device_num < MAX_DEVICES && traced_devices[device_num].lookup ? &traced_devices[device_num] : NULL;
}

static uint64_t time_on(const traced_device_t *traced) { return traced->clock ? traced->clock(traced->device) : 0; }

static void on_buffer_request(int device_num, void **buffer, size_t *bytes) {
  size_t size = *bytes > BUFFER_BYTES ? *bytes : BUFFER_BYTES;
  lent_buffer_t *lent = refuses_buffers ? NULL : malloc(sizeof *lent + size);
  *buffer = lent ? lent->bytes : NULL;
  *bytes = lent ? size : 0;
  record_buffer_request(device_num, *buffer, bytes);
  if (!lent) return;
  pthread_mutex_lock(&lent_buffers_lock);
  lent->size = size, lent->next = lent_buffers, lent_buffers = lent;
  pthread_mutex_unlock(&lent_buffers_lock);
}

/* The buffer that holds this address. It leaves the list if the tool may free it. */
static lent_buffer_t *lent_buffer_at(const char *address, int owned) {
  pthread_mutex_lock(&lent_buffers_lock);
  lent_buffer_t **link = &lent_buffers;
  while (*link && (uintptr_t)address - (uintptr_t)(*link)->bytes >= (owned ? 1 : (*link)->size)) link = &(*link)->next;
  lent_buffer_t *found = *link;
  if (found && owned) *link = found->next;
  pthread_mutex_unlock(&lent_buffers_lock);
  return found;
}

static void note_record(int device_num, const trace_record_t *record, uint64_t now) {
  if (record->type == ompt_callback_target_submit || record->type == ompt_callback_target_submit_emi)
    record_device_record(device_num, "target_submit_emi", record->host_op_id, record->thread_id, record->time,
                         record->kernel.end_time, now, record->kernel.requested_num_teams, 0, 0, 0, 0);
  else if (record->type == ompt_callback_target_data_op || record->type == ompt_callback_target_data_op_emi)
    record_device_record(device_num, "target_data_op_emi", record->host_op_id, record->thread_id, record->time,
                         record->data.end_time, now, 0, record->data.optype, record->data.src_device_num,
                         record->data.dest_device_num, record->data.bytes);
  else
    return;
  awaited_records--;
}

static void on_buffer_complete(int device_num, void *buffer, size_t bytes, uint64_t cursor, int owned) {
  const traced_device_t *traced = traced_device(device_num);
  lent_buffer_t *lent = lent_buffer_at(buffer, owned);
  uint64_t now = traced ? time_on(traced) : 0;
  record_buffer_complete(device_num, buffer, bytes, cursor, owned);
  /* A cursor that never reaches the end must not hold the program up. */
  for (size_t left = bytes; left-- && traced && lent;) {
    trace_record_t *record = traced->type_at(buffer, cursor) == ompt_record_ompt ? traced->record_at(buffer, cursor) : NULL;
    if (record) note_record(device_num, record, now);
    if (!traced->advance(traced->device, buffer, bytes, cursor, &cursor)) break;
  }
  if (owned) free(lent);
}

/* As an operation begins. Its record cannot start before this moment. */
static void note_operation(int endpoint, const data_t *host_op_id, int from, int to) {
  const traced_device_t *source = traced_device(from), *destination = traced_device(to);
  if (endpoint == ompt_scope_end || !(source || destination)) return;
  awaited_records++;
  if (endpoint == ompt_scope_begin && host_op_id && !(source && destination && source != destination))
    record_device_clock(host_op_id->value, time_on(source ? source : destination));
}

static int trace_records_of(const traced_device_t *traced, unsigned callback, unsigned older_form) {
  int (*set_trace)(const void *, unsigned, unsigned) = traced->lookup("ompt_set_trace_ompt");
  int answer = set_trace(traced->device, 1, callback);
  return answer < FIRST_DISPATCHING_ANSWER ? set_trace(traced->device, 1, older_form) : answer;
}

static int start_tracing(const traced_device_t *traced) {
  int (*start_trace)(const void *, void *, void *) = traced->lookup("ompt_start_trace");
  return start_trace(traced->device, (void *)on_buffer_request, (void *)on_buffer_complete);
}

/* At the end of device_initialize, if `inquiring`. */
static void inquire_device(int device_num, const void *device, lookup_t lookup) {
  dl_iterate_phdr(add_runtime_segments, NULL);
  if (!lookup || (unsigned)device_num >= MAX_DEVICES) return;
  for (const char *const *name = device_entry_points; *name; name++)
    record_answer("device lookup", *name, 1, lookup(*name) != NULL);
  traced_device_t found = {device, lookup, lookup("ompt_advance_buffer_cursor"), lookup("ompt_get_record_type"),
                           lookup("ompt_get_record_ompt"), lookup("ompt_get_device_time")};
  if (!lookup("ompt_set_trace_ompt") || !lookup("ompt_start_trace") || !found.advance || !found.type_at || !found.record_at) return;
  traced_devices[device_num] = found;
  int submissions = trace_records_of(&found, ompt_callback_target_submit_emi, ompt_callback_target_submit);
  int data_operations = trace_records_of(&found, ompt_callback_target_data_op_emi, ompt_callback_target_data_op);
  if (start_tracing(&found)) record_device_tracing(device_num, submissions, data_operations == ompt_set_always);
  else traced_devices[device_num].lookup = NULL;
}
