/* One device, which traces its transfers and kernels in OMPT's own format. */

enum { MEMORY_BYTES = 1 << 20, LEAST_RECORDS = 2 };
static char host_memory[MEMORY_BYTES], device_memory[MEMORY_BYTES];
static struct {
  int is_initialized, is_finalized, is_tracing, is_paused;
  uint64_t traced_events, clock;
  ompt_callback_buffer_request_t request;
  ompt_callback_buffer_complete_t complete;
  ompt_buffer_t *buffer;
  size_t size, used;
} device;

static void *memory_of(uint64_t device_num) { return device_num ? host_memory : device_memory; }

#define CHECK_DEVICE() if (device.is_finalized) misuse("ended-entry-point", __func__)

static void return_buffer(void) {
  ompt_buffer_t *buffer = device.buffer;
  size_t used = device.used;
  device.buffer = NULL, device.used = 0;
  if (buffer) AS("buffer_complete", device.complete(0, buffer, used, (uintptr_t)buffer, 1));
}

static ompt_record_ompt_t *new_record(int event, int older_event) {
  const size_t bytes = sizeof(ompt_record_ompt_t);
  if (!device.is_tracing || device.is_paused || !(device.traced_events & (1ull << event | 1ull << older_event))) return NULL;
  learn_what_others_did();
  if (device.used + bytes > device.size) return_buffer();
  if (!device.buffer) {
    device.size = LEAST_RECORDS * bytes;
    AS("buffer_request", device.request(0, &device.buffer, &device.size));
    if (!device.size) device.buffer = NULL;
    if (!device.buffer || device.size < bytes) return device.is_tracing = 0, NULL;
  }
  ompt_record_ompt_t *record = (ompt_record_ompt_t *)((char *)device.buffer + device.used);
  device.used += bytes;
  int type = device.traced_events >> event & 1 && version >= 202011 ? event : older_event;
  *record = (ompt_record_ompt_t){.type = type, .time = device.clock += 1000, .thread_id = me->number};
  record->target_id = callbacks[ompt_callback_target_emi] ? data(me->target)->value : me->target;
  return record;
}

static ompt_id_t traced_operation(int event) { return callbacks[event] ? data(me->operation)->value : me->operation; }

static void trace_transfer(int optype, int from, int to, size_t bytes) {
  ompt_record_ompt_t *record = new_record(ompt_callback_target_data_op_emi, ompt_callback_target_data_op);
  if (record)
    record->record.target_data_op_emi = (ompt_record_target_data_op_emi_t){
        traced_operation(ompt_callback_target_data_op_emi), optype, memory_of(from), from, memory_of(to), to, bytes, device.clock += 1000};
}

static void trace_kernel(void) {
  ompt_record_ompt_t *record = new_record(ompt_callback_target_submit_emi, ompt_callback_target_submit);
  if (record)
    record->record.target_submit_emi = (ompt_record_target_submit_emi_t){traced_operation(ompt_callback_target_submit_emi), 1, 1, device.clock += 1000};
}

static int ompt_get_device_num_procs(ompt_device_t *handle) { CHECK_DEVICE(); return 8; }
static ompt_device_time_t ompt_get_device_time(ompt_device_t *handle) { CHECK_DEVICE(); return device.clock += 1000; }
static double ompt_translate_time(ompt_device_t *handle, ompt_device_time_t time) { CHECK_DEVICE(); return time * 1e-9; }
static ompt_set_result_t ompt_set_trace_native(ompt_device_t *handle, int enable, int flags) { CHECK_DEVICE(); return ompt_set_never; }

static ompt_set_result_t ompt_set_trace_ompt(ompt_device_t *handle, unsigned enable, unsigned event) {
  const uint64_t traceable = 1ull << ompt_callback_target_data_op | 1ull << ompt_callback_target_data_op_emi |
                             1ull << ompt_callback_target_submit | 1ull << ompt_callback_target_submit_emi;
  uint64_t events = traceable & (!event ? UINT64_MAX : event < 64 ? 1ull << event : 0);
  CHECK_DEVICE();
  device.traced_events = enable ? device.traced_events | events : device.traced_events & ~events;
  return !events ? ompt_set_impossible : event ? ompt_set_always : ompt_set_sometimes;
}

static int ompt_start_trace(ompt_device_t *handle, ompt_callback_buffer_request_t request, ompt_callback_buffer_complete_t complete) {
  CHECK_DEVICE();
  device.request = request, device.complete = complete;
  return device.is_tracing = request && complete;
}

static int ompt_pause_trace(ompt_device_t *handle, int pauses) { CHECK_DEVICE(); return device.is_paused = pauses, 1; }
static int ompt_flush_trace(ompt_device_t *handle) { CHECK_DEVICE(); return return_buffer(), 1; }
static int ompt_stop_trace(ompt_device_t *handle) { CHECK_DEVICE(); return device.is_tracing = 0, return_buffer(), 1; }

static void ompt_get_buffer_limits(ompt_device_t *handle, int *most_buffers, size_t *recommended_bytes) {
  *most_buffers = 1, *recommended_bytes = 4 * LEAST_RECORDS * sizeof(ompt_record_ompt_t);
}

static int ompt_advance_buffer_cursor(ompt_device_t *handle, ompt_buffer_t *buffer, size_t size, ompt_buffer_cursor_t current, ompt_buffer_cursor_t *next) {
  *next = current + sizeof(ompt_record_ompt_t);
  return *next < (uintptr_t)buffer + size;
}

static ompt_record_t ompt_get_record_type(ompt_buffer_t *buffer, ompt_buffer_cursor_t cursor) { return ompt_record_ompt; }
static ompt_record_ompt_t *ompt_get_record_ompt(ompt_buffer_t *buffer, ompt_buffer_cursor_t cursor) { return (void *)(uintptr_t)cursor; }
static void *ompt_get_record_native(ompt_buffer_t *buffer, ompt_buffer_cursor_t cursor, ompt_id_t *host_op_id) { return NULL; }
static ompt_record_abstract_t *ompt_get_record_abstract(void *native_record) { return NULL; }
