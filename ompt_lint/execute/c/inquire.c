/* Asks the runtime's entry points, and records the answers. */

/* In the initializer, after the callbacks are registered. */
static void inquire_start(lookup_t lookup, int initial_device_num) {}

/* At the end of every callback, if `inquiring`. */
static void inquire_after(const char *callback_name, const void *codeptr_ra, const void *frame) {}

/* At the end of device_initialize, if `inquiring`. */
static void inquire_device(int device_num, const void *device, lookup_t lookup) {}

/* In the finalizer, before its record. */
static void inquire_finish(void) {}
