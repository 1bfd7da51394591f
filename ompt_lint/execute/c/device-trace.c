/* Traces each device that offers it, and records what comes back in the buffers. */

enum { MAX_DEVICES = 64, BUFFER_BYTES = 4096 };
/* The start of an ompt_record_ompt_t that holds a submission. */
typedef struct { int type; uint64_t time, thread_id, target_id, host_op_id; } trace_record_t;
typedef struct {
  const void *device;
  int (*advance)(const void *, void *, size_t, uint64_t, uint64_t *), (*type_at)(void *, uint64_t);
  trace_record_t *(*record_at)(void *, uint64_t);
} traced_device_t;

static traced_device_t traced_devices[MAX_DEVICES];

static void on_buffer_request(int device_num, void **buffer, size_t *bytes) {
  *bytes = *bytes > BUFFER_BYTES ? *bytes : BUFFER_BYTES;
  if (!(*buffer = malloc(*bytes))) *bytes = 0;
  record_buffer_request(device_num, *buffer, bytes);
}

static void on_buffer_complete(int device_num, void *buffer, size_t bytes, uint64_t cursor, int owned) {
  const traced_device_t *traced = &traced_devices[(unsigned)device_num % MAX_DEVICES];
  record_buffer_complete(device_num, buffer, bytes, cursor, owned);
  /* A cursor that never reaches the end must not hold the program up. */
  for (size_t left = bytes; left-- && traced->device;) {
    trace_record_t *record = traced->type_at(buffer, cursor) == ompt_record_ompt ? traced->record_at(buffer, cursor) : NULL;
    int submits = record && (record->type == ompt_callback_target_submit || record->type == ompt_callback_target_submit_emi);
    if (record) record_device_record(device_num, record->type, record->target_id, submits ? record->host_op_id : 0);
    if (!traced->advance(traced->device, buffer, bytes, cursor, &cursor)) break;
  }
}

/* At the end of device_initialize, if `inquiring`. */
static void inquire_device(int device_num, const void *device, lookup_t lookup) {
  dl_iterate_phdr(add_runtime_segments, NULL);
  if (!lookup || (unsigned)device_num >= MAX_DEVICES) return;
  for (const char *const *name = device_entry_points; *name; name++)
    record_answer("device lookup", *name, 1, lookup(*name) != NULL);
  int (*set_trace)(const void *, unsigned, unsigned) = lookup("ompt_set_trace_ompt");
  int (*start_trace)(const void *, void *, void *) = lookup("ompt_start_trace");
  traced_device_t traced = {device, lookup("ompt_advance_buffer_cursor"), lookup("ompt_get_record_type"),
                            lookup("ompt_get_record_ompt")};
  if (!set_trace || !start_trace || !traced.advance || !traced.type_at || !traced.record_at) return;
  traced_devices[device_num] = traced;
  int submissions = set_trace(device, 1, ompt_callback_target_submit_emi);
  if (submissions < FIRST_DISPATCHING_ANSWER) submissions = set_trace(device, 1, ompt_callback_target_submit);
  if (start_trace(device, (void *)on_buffer_request, (void *)on_buffer_complete)) record_device_tracing(device_num, submissions);
}
