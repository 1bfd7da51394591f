/* Makes the arguments of callbacks that a script's number cannot stand for. */

static uint64_t mixed(uint64_t value) {
  value = (value ^ seed << 32 ^ value >> 7) * 0x9E3779B97F4A7C15u;
  return (value ^ value >> 29) * 0xBF58476D1CE4E5B9u >> 40;
}

static const void *code(uint64_t site) { return (const char *)program + 16 + site % 64 * 4; }

static const void *return_address(uint64_t site) {
  return TAKES(null_return_addresses) && (seed % 2 || mixed(report->line) % 2) ? NULL : code(site);
}

static ompt_data_t instance(uint64_t value, const uint64_t *extra) {
  if (extra[0] == ompt_dispatch_iteration) return (ompt_data_t){.value = value};
  if (extra[0] == ompt_dispatch_section) return (ompt_data_t){.ptr = (void *)code(value)};
  return (ompt_data_t){.ptr = temporary(&(ompt_dispatch_chunk_t){extra[1], extra[2]}, sizeof(ompt_dispatch_chunk_t))};
}

static const ompt_dependence_t *dependences(uint64_t count, const uint64_t *extra) {
  ompt_dependence_t *items = temporary(extra, 0);
  for (uint64_t index = 0; index < count; index++) items[index] = (ompt_dependence_t){{extra[2 * index]}, extra[2 * index + 1]};
  return items;
}

static ompt_interface_fn_t find_nothing(const char *name) { return NULL; }

#define ONE(type, value) temporary(&(type){value}, sizeof(type))
#define UNLESS_UNKNOWN(value, unknown) (TAKES(unknown_device_code) ? (unknown) : (value))
