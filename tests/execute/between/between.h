/* A library for LD_PRELOAD that the runtime takes for its tool, and the real tool for its runtime.
   CHANGES, in the environment, lists what it alters. Each change that takes effect makes a file of
   its name in the folder EFFECTS. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <fcntl.h>
#include <omp-tools.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define TOOL(name) ((ompt_callback_##name##_t)of_tool[ompt_callback_##name])
#define RUNTIME(name) ((name##_t)runtime_lookup(#name))
#define OWN(name) [ompt_callback_##name] = (ompt_callback_t)on_##name

enum { CALLBACKS = 64 };
static ompt_callback_t of_tool[CALLBACKS];
static ompt_function_lookup_t runtime_lookup;
static ompt_start_tool_result_t *real_tool;

static ompt_set_result_t registered(ompt_callbacks_t which, ompt_callback_t callback);
static ompt_interface_fn_t replaced(const char *name);
static void started(void);

static int wants(const char *change) {
  const char *all = getenv("CHANGES"), *at = all;
  for (size_t length = strlen(change); at && (at = strstr(at, change)); at++)
    if ((at == all || at[-1] == ',') && (!at[length] || at[length] == ',')) return 1;
  return 0;
}

static int makes(const char *change) {
  char path[4096];
  if (!wants(change)) return 0;
  snprintf(path, sizeof path, "%s/%s", getenv("EFFECTS"), change);
  close(creat(path, 0600));
  return 1;
}

static ompt_set_result_t set_callback(ompt_callbacks_t which, ompt_callback_t callback) {
  if (which < CALLBACKS) of_tool[which] = callback;
  return which < CALLBACKS && callback ? registered(which, callback) : RUNTIME(ompt_set_callback)(which, callback);
}

static ompt_interface_fn_t lookup(const char *name) {
  if (!strcmp(name, "ompt_set_callback")) return (ompt_interface_fn_t)set_callback;
  return replaced(name) ?: runtime_lookup(name);
}

static int initialize(ompt_function_lookup_t given, int host, ompt_data_t *unused) {
  runtime_lookup = given;
  int accepted = real_tool->initialize(lookup, host, &real_tool->tool_data);
  if (accepted) started();
  return accepted;
}

static void finalize(ompt_data_t *unused) { real_tool->finalize(&real_tool->tool_data); }

ompt_start_tool_result_t *ompt_start_tool(unsigned version, const char *runtime) {
  static ompt_start_tool_result_t own = {initialize, finalize};
  void *library = dlopen(getenv("OMP_TOOL_LIBRARIES"), RTLD_LAZY);
  ompt_start_tool_result_t *(*start)(unsigned, const char *) = library ? dlsym(library, "ompt_start_tool") : NULL;
  real_tool = start ? start(makes("released-version") ? 202011 : version, runtime) : NULL;
  return real_tool ? &own : NULL;
}
