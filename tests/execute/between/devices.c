/* Gives LLVM's host devices the tracing interface, and target_map. Each change is a defect. */
#include "between.h"

#include <time.h>

enum { DEVICES = 4 };
typedef struct {
  int number, is_started, is_paused, is_refused;
  ompt_callback_buffer_request_t request;
  ompt_callback_buffer_complete_t complete;
  ompt_record_ompt_t *buffer;
  size_t used, room;
} device_t;

static device_t devices[DEVICES];
static __thread int current;
static __thread ompt_device_time_t began;
static ompt_id_t last_submission;

/* Nanoseconds since the day began, so that a time needs translating. */
static const double day = 86400;
static double midnight(void) { return (long)(time(NULL) / day) * day; }
static ompt_device_time_t get_device_time(device_t *device) {
  struct timespec now;
  clock_gettime(CLOCK_REALTIME, &now);
  return (now.tv_sec - (long)midnight()) * 1000000000 + now.tv_nsec + 1;
}
static double translate_time(device_t *device, ompt_device_time_t moment) {
  double host = ((double (*)(void))dlsym(RTLD_DEFAULT, "omp_get_wtime"))();
  return makes("untranslated-time") ? 0 : host - (get_device_time(device) - moment) * 1e-9;
}

static int number_of(const device_t *device) { return device->number && makes("buffers-of-device-0") ? 0 : device->number; }

static void hand_over(device_t *device) {
  static ompt_record_ompt_t foreign;
  ompt_record_ompt_t *buffer = device->buffer;
  device->buffer = NULL;
  if (!buffer) return;
  if (makes("foreign-buffer")) device->complete(device->number, &foreign, 0, 0, 1);
  device->complete(number_of(device), buffer, device->used * sizeof *buffer, 0, 1);
}

static void deposit(device_t *device, ompt_record_ompt_t record) {
  if (!device->is_started || device->is_refused || (device->is_paused && !makes("ignored-pause"))) return;
  if (device->buffer && device->used == device->room) hand_over(device);
  if (!device->buffer) {
    size_t bytes = sizeof record;
    device->request(device->number, (ompt_buffer_t **)&device->buffer, &bytes);
    device->used = 0, device->room = bytes / sizeof record;
    if ((device->is_refused = !bytes && !makes("crash-without-buffer"))) return;
  }
  device->buffer[device->used++] = record;
}

static ompt_record_ompt_t record_of(int type, ompt_device_time_t *end) {
  ompt_record_ompt_t record = {type, makes("stale-times") ? 1 : began, makes("no-thread") ? 0 : pthread_self()};
  *end = makes("end-before-start") ? began - 1 : get_device_time(NULL);
  return record;
}

static int flush_trace(device_t *device) {
  while (makes("flush-deadlock")) pause();
  if (!makes("ignored-flush")) hand_over(device);
  return 1;
}
static int start_trace(device_t *device, void *request, void *complete) {
  device->request = request, device->complete = complete, device->is_refused = 0;
  return device->is_started = 1;
}
static int stop_trace(device_t *device) {
  device->is_started = makes("ignored-stop");
  return flush_trace(device);
}
static int pause_trace(device_t *device, int begins) {
  if (device->is_paused == begins && makes("second-pause-fails")) return 0;
  device->is_paused = begins;
  if (makes("pause-of-all-devices")) devices[1].is_paused = begins;
  return 1;
}
static int advance(device_t *device, void *buffer, size_t bytes, ompt_buffer_cursor_t at, ompt_buffer_cursor_t *next) {
  return (*next = at + 1) < bytes / sizeof(ompt_record_ompt_t);
}
static void *record_at(ompt_record_ompt_t *buffer, ompt_buffer_cursor_t at) { return buffer + at; }
static int record_type(void) { return ompt_record_ompt; }
static int always(void) { return ompt_set_always; }
static int nothing(void) { return 0; }

static ompt_interface_fn_t device_lookup(const char *name) {
  static const struct { const char *name; void *entry; } entries[] = {
      {"ompt_set_trace_ompt", always}, {"ompt_start_trace", start_trace}, {"ompt_pause_trace", pause_trace},
      {"ompt_flush_trace", flush_trace}, {"ompt_stop_trace", stop_trace}, {"ompt_advance_buffer_cursor", advance},
      {"ompt_get_record_type", record_type}, {"ompt_get_record_ompt", record_at},
      {"ompt_get_device_time", get_device_time}, {"ompt_translate_time", translate_time}};
  if (!strcmp(name, "ompt_get_device_num_procs") && makes("missing-entry-point")) return NULL;
  for (size_t index = 0; index < sizeof entries / sizeof *entries; index++)
    if (!strcmp(name, entries[index].name)) return entries[index].entry;
  return (ompt_interface_fn_t)nothing;
}

static void on_device_initialize(int number, const char *type, ompt_device_t *own, ompt_function_lookup_t entries, const char *manual) {
  devices[number].number = number;
  if (!makes("no-initialize")) TOOL(device_initialize)(number, type, &devices[number], device_lookup, manual);
}

static void on_device_finalize(int number) {
  device_t *device = &devices[number];
  void *spare = NULL;
  size_t bytes = 0;
  if (device->is_started && makes("buffer-kept")) device->request(number, &spare, &bytes);
  if (!makes("records-kept")) hand_over(device);
  if (!makes("no-finalize") && !wants("no-initialize")) TOOL(device_finalize)(number);
}

static void on_target_emi(ompt_target_t kind, ompt_scope_endpoint_t endpoint, int number, ompt_data_t *task, ompt_data_t *own_task, ompt_data_t *data, const void *code) {
  current = number;
  if (kind != ompt_target && endpoint == ompt_scope_end && makes("data-construct-never-ends")) return;
  TOOL(target_emi)(kind, endpoint, kind != ompt_target && makes("unset-device-number") ? -1 : number, task, own_task, data, code);
}

static void on_target_submit_emi(ompt_scope_endpoint_t endpoint, ompt_data_t *data, ompt_id_t *id, unsigned teams) {
  ompt_device_time_t end;
  TOOL(target_submit_emi)(endpoint, data, id, teams);
  if (endpoint == ompt_scope_begin) return (void)(began = get_device_time(NULL));
  ompt_record_ompt_t record = record_of(ompt_callback_target_submit_emi, &end);
  record.record.target_kernel = (ompt_record_target_kernel_t){last_submission = *id, teams, 1, end};
  deposit(&devices[current], record);
}

static void report_mapping(ompt_data_t *data, void *on_host, void *on_device, size_t bytes, unsigned flags) {
  if (makes("every-mapping-copies-back")) flags |= ompt_target_map_flag_from;
  if (TOOL(target_map_emi) && data && data->value) TOOL(target_map_emi)(data, 1, &on_host, &on_device, &bytes, &flags, NULL);
}

static void on_target_data_op_emi(ompt_scope_endpoint_t endpoint, ompt_data_t *task, ompt_data_t *data, ompt_id_t *id, ompt_target_data_op_t type,
                                  void *source, int from, void *destination, int to, size_t bytes, const void *code) {
  /* LLVM copies from device 0 to device 1 by way of the host. */
  int is_between = type == ompt_target_data_transfer_from_device ? from == 0 : type == ompt_target_data_transfer_to_device && to == 1;
  device_t *device = &devices[from < DEVICES ? from : to];
  ompt_device_time_t end;
  if (is_between && makes("silent-copy-between-devices")) return;
  if (type == ompt_target_data_alloc && makes("no-allocated-address")) destination = NULL;
  if (type == ompt_target_data_transfer_to_device && makes("host-as-device-0")) from = 0;
  if (endpoint == ompt_scope_end && makes("id-of-its-own")) ++*id;
  TOOL(target_data_op_emi)(endpoint, task, data, id, type, source, from, destination, to, bytes, code);
  if (endpoint == ompt_scope_begin) return (void)(began = get_device_time(NULL));
  if (type == ompt_target_data_transfer_to_device) report_mapping(data, source, destination, bytes, ompt_target_map_flag_to);
  ompt_record_ompt_t record = record_of(ompt_callback_target_data_op_emi, &end);
  record.record.target_data_op = (ompt_record_target_data_op_t){
      last_submission && makes("id-of-the-submission") ? last_submission : *id, type, source, from, destination,
      makes("other-device-in-record") ? to + 1 : to, bytes, end, code};
  deposit(device, record);
}

static ompt_set_result_t registered(ompt_callbacks_t which, ompt_callback_t callback) {
  static const ompt_callback_t own[CALLBACKS] = {
      OWN(device_initialize), OWN(device_finalize), OWN(target_emi), OWN(target_submit_emi), OWN(target_data_op_emi)};
  return which == ompt_callback_target_map_emi ? ompt_set_always : RUNTIME(ompt_set_callback)(which, own[which] ?: callback);
}

static void finalize_tool(void) {
  RUNTIME(ompt_finalize_tool)();
  if (makes("callback-after-finalize")) TOOL(device_finalize)(0);
}

static ompt_interface_fn_t replaced(const char *name) { return strcmp(name, "ompt_finalize_tool") ? NULL : finalize_tool; }
static void started(void) {}
