/* The topics of `ask` that steer the tracing of the first device. */

enum { FIRST_DEVICE };

/* Without the entry point, the scenario is unsupported. */
static void *tracing_entry(const char *name) {
  const traced_device_t *traced = traced_device(FIRST_DEVICE);
  void *entry = traced ? traced->lookup(name) : NULL;
  if (!entry) record_lacking(traced ? name : "a device that can be traced");
  return entry;
}

static void set_paused(int paused) {
  int (*pause_trace)(const void *, int) = tracing_entry("ompt_pause_trace");
  if (!pause_trace) return;
  const void *device = traced_devices[FIRST_DEVICE].device;
  int result = pause_trace(device, paused);
  record_answer("ompt_pause_trace", "the result of the same command again", result, pause_trace(device, paused));
  record_device_control(FIRST_DEVICE, paused ? "pause" : "resume", result);
}

/* The records may come on another thread, after the entry point has returned. */
static void drain(const char *entry, const char *command) {
  int (*call)(const void *) = tracing_entry(entry);
  if (!call) return;
  int result = call(traced_devices[FIRST_DEVICE].device);
  for (int waited = 0; result && awaited_records > 0 && waited < FLUSH_MILLISECONDS; waited++) usleep(1000);
  record_device_control(FIRST_DEVICE, command, result);
}

static void ask_to_pause_tracing(long unused) { set_paused(1); }
static void ask_to_resume_tracing(long unused) { set_paused(0); }
static void ask_to_flush_tracing(long unused) { drain("ompt_flush_trace", "flush"); }
static void ask_to_stop_tracing(long unused) { drain("ompt_stop_trace", "stop"); }

static void ask_to_start_tracing(long unused) {
  refuses_buffers = 0;
  if (tracing_entry("ompt_start_trace"))
    record_device_control(FIRST_DEVICE, "start", start_tracing(&traced_devices[FIRST_DEVICE]));
}

/* After the flush, the next record needs a new buffer. */
static void ask_to_refuse_buffers(long unused) {
  ask_to_flush_tracing(0);
  refuses_buffers = 1;
}

static void ask_about_device_time(long unused) {
  const double drift = 0.1;
  double (*host_time)(void) = ROUTINE(double, "omp_get_wtime", void);
  double (*translate)(const void *, uint64_t) = tracing_entry("ompt_translate_time");
  if (!translate || !tracing_entry("ompt_get_device_time")) return;
  const traced_device_t *traced = &traced_devices[FIRST_DEVICE];
  double before = host_time();
  uint64_t now = time_on(traced);
  double after = host_time(), translated = translate(traced->device, now);
  if (now)
    record_answer("ompt_translate_time", "whether the device's time now is that of omp_get_wtime", 1,
                  before - drift <= translated && translated <= after + drift);
}
