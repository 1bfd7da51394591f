/* Says how and where the process fails. The report is a mapped file, so that it outlives any death;
   without OMPT_LINT_REPORT, as in a replay, it goes to the descriptor that OMPT_LINT_LOG names. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <execinfo.h>
#include <fcntl.h>
#include <link.h>
#include <pthread.h>
#include <signal.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <ucontext.h>
#include <unistd.h>

#define EXPORTED __attribute__((visibility("default")))
#define LOCAL __thread __attribute__((tls_model("initial-exec")))
#define STUCK_SIGNAL (SIGRTMAX - 2)

/* gcc's ThreadSanitizer intercepts _exit, and then waits for a lock that its report holds. */
#define _exit(status) syscall(SYS_exit_group, status)

enum { REPORT_BYTES = 1 << 16, SIGNAL_STACK = 1 << 17, FAILED = 99 };
/* `printed` is how long the output was when the tool was last called. */
typedef struct { uint32_t line, used, printed; char doing[32], text[]; } report_t;

static report_t unmapped_report, *report = &unmapped_report;
static void explain_address(const char *address);
extern void __sanitizer_set_death_callback(void (*)(void)) __attribute__((weak));

/* A child that the tool forks is the tool's own affair, however it ends. */
static pid_t watched_process;
static int is_child(void) { return getpid() != watched_process; }

static int is_replay(void) { return report == &unmapped_report; }
static int log_file = STDERR_FILENO;

static void set_doing(const char *name) {
  for (int index = 0; index < 31 && (report->doing[index] = name[index]); index++) {}
}

__attribute__((format(printf, 1, 2))) static void say(const char *format, ...) {
  char text[1024];
  va_list arguments;
  if (is_child()) return;
  va_start(arguments, format);
  uint32_t length = (uint32_t)vsnprintf(text, sizeof text - 1, format, arguments);
  va_end(arguments);
  if (length > sizeof text - 2) length = sizeof text - 2;
  for (char *letter = text; *letter; letter++) if (*letter == '\n') *letter = ' ';
  text[length++] = '\n';
  if (is_replay()) { if (write(log_file, text, length)) {} return; }
  uint32_t place = __atomic_fetch_add(&report->used, length, __ATOMIC_RELAXED);
  if (place + length < REPORT_BYTES - sizeof *report) memcpy(report->text + place, text, length);
}

/* The unwinder locks and allocates, which is not the tool's doing. */
static LOCAL int is_unwinding;

static int unwind(void **frames, int most) {
  is_unwinding++;
  int count = backtrace(frames, most);
  is_unwinding--;
  return count;
}

/* Kept apart, since a tool that looks for its own folder may cut the loader's copy short. */
static struct { void *base; char path[4096]; } tool_module;

static void remember_tool(void *base, const char *path) {
  tool_module.base = base, strncpy(tool_module.path, path, sizeof tool_module.path - 1);
}

/* From the interrupted instruction, if there is one, outwards. */
static void say_frames(void **frames, int count, void *interrupted) {
  int first = 0;
  for (int index = count; index--;) if (frames[index] == interrupted) first = index;
  for (int index = first; index < count; index++) {
    Dl_info symbol;
    struct link_map *module;
    /* The others are return addresses, which point past their call. */
    uintptr_t address = (uintptr_t)frames[index] + (frames[index] == interrupted);
    if (dladdr1(frames[index], &symbol, (void **)&module, RTLD_DL_LINKMAP))
      say("frame %lu %s", (unsigned long)(address - module->l_addr),
          symbol.dli_fbase == tool_module.base ? tool_module.path : symbol.dli_fname);
  }
}

static void say_stack(void *interrupted) {
  void *frames[48];
  if (!is_replay()) say_frames(frames, unwind(frames, 48), interrupted);
}

/* A call through a bad pointer leaves nothing to unwind from, so this steps back to the caller. */
static void *interrupted_code(ucontext_t *context, const void *fault, int is_fault) {
#if defined(__x86_64__)
  greg_t *registers = context->uc_mcontext.gregs;
  if (is_fault && (void *)registers[REG_RIP] == fault)
    registers[REG_RIP] = *(greg_t *)registers[REG_RSP] - 1, registers[REG_RSP] += 8;
  return (void *)registers[REG_RIP];
#elif defined(__aarch64__)
  if (is_fault && (void *)context->uc_mcontext.pc == fault) context->uc_mcontext.pc = context->uc_mcontext.regs[30] - 4;
  return (void *)context->uc_mcontext.pc;
#else
  return NULL;
#endif
}

static int is_first_failure(void) {
  static int failures;
  return !__atomic_fetch_add(&failures, 1, __ATOMIC_RELAXED);
}

static void on_signal(int number, siginfo_t *details, void *context) {
  int is_fault = number == SIGSEGV || number == SIGBUS;
  if (is_child()) { signal(number, SIG_DFL), raise(number); return; }
  if (is_first_failure()) {
    if (number == STUCK_SIGNAL) say("hang"); else say("signal %d", number);
    if (is_fault && details->si_code != SI_KERNEL) explain_address(details->si_addr);
    say_stack(interrupted_code(context, details->si_addr, is_fault));
  }
  _exit(FAILED);
}

static void on_sanitizer_report(void) {
  if (is_first_failure()) say("sanitizer"), say_stack(NULL);
}

/* A handler needs a stack of its own to report that the thread's has overflowed. */
static void watch_thread(void) {
  stack_t stack = {mmap(NULL, SIGNAL_STACK, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0), 0, SIGNAL_STACK};
  if (!__sanitizer_set_death_callback) sigaltstack(&stack, NULL);
}

static void watch_process(void) {
  const int signals[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT, STUCK_SIGNAL};
  struct sigaction action = {.sa_sigaction = on_signal, .sa_flags = SA_SIGINFO | SA_ONSTACK};
  const char *path = getenv("OMPT_LINT_REPORT");
  void *unwinder[1];
  int file = path ? open(path, O_RDWR) : -1;
  watched_process = getpid();
  if (getenv("OMPT_LINT_LOG")) log_file = atoi(getenv("OMPT_LINT_LOG"));
  backtrace(unwinder, 1); /* Loads it now, since that allocates. */
  if (file < 0) return;
  report = mmap(NULL, REPORT_BYTES, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  close(file);
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
  watch_thread();
  for (size_t index = 0; index < sizeof signals / sizeof *signals; index++) sigaction(signals[index], &action, NULL);
  if (__sanitizer_set_death_callback) __sanitizer_set_death_callback(on_sanitizer_report);
}
