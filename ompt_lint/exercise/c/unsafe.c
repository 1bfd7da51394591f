/* Notices what a signal handler calls although it is not async-signal-safe. */

static void refuse_in_handler(const char *function) {
  char words[64];
  if (!is_any_in_handler || !me->is_in_handler || is_unwinding) return;
  snprintf(words, sizeof words, "calls %s", function);
  misuse("unsafe-in-handler", words);
}

/* The loader allocates when a thread first uses a library's thread-local variables. */
static int is_called_by_loader(void) {
  void *frames[8];
  Dl_info owner;
  for (int index = unwind(frames, COUNT(frames)); index--;)
    if (dladdr(frames[index], &owner) && (uintptr_t)owner.dli_fbase == getauxval(AT_BASE)) return 1;
  return 0;
}

static void refuse_heap_in_handler(const char *function) {
  static int is_said;
  if (!is_any_in_handler || !me->is_in_handler || is_unwinding || is_said || is_called_by_loader()) return;
  is_said = 1;
  refuse_in_handler(function);
}

#define PRINT(name, stream, last) \
  va_list arguments; \
  refuse_in_handler(name); \
  va_start(arguments, last); \
  int count = vfprintf(stream, last, arguments); \
  va_end(arguments); \
  return count

EXPORTED int printf(const char *format, ...) { PRINT("printf", stdout, format); }
EXPORTED int __printf_chk(int level, const char *format, ...) { PRINT("printf", stdout, format); }
EXPORTED int fprintf(FILE *stream, const char *format, ...) { PRINT("fprintf", stream, format); }
EXPORTED int __fprintf_chk(FILE *stream, int level, const char *format, ...) { PRINT("fprintf", stream, format); }
EXPORTED int puts(const char *text) { return refuse_in_handler("puts"), NEXT(puts)(text); }
EXPORTED int fputs(const char *text, FILE *stream) { return refuse_in_handler("fputs"), NEXT(fputs)(text, stream); }
EXPORTED size_t fwrite(const void *items, size_t size, size_t count, FILE *stream) {
  return refuse_in_handler("fwrite"), NEXT(fwrite)(items, size, count, stream);
}
