/* An offloading library that cannot open the runtime dispatches nothing, and nobody says so. */

static int awaits_devices, has_device_event;

static int is_offload_library(struct dl_phdr_info *module, size_t size, void *unused) {
  return strstr(module->dlpi_name, OFFLOAD_LIBRARY) != NULL;
}

static void look_at_offloading(void) {
  if (!awaits_devices || LOAD(has_device_event) || !dl_iterate_phdr(is_offload_library, NULL)) return;
  void *runtime = dlopen(NAME_THAT_OFFLOAD_OPENS, RTLD_LAZY | RTLD_NOLOAD);
  if (runtime) dlclose(runtime);
  else record_unconnected(OFFLOAD_LIBRARY, NAME_THAT_OFFLOAD_OPENS);
}
