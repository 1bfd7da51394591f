version: 1
id: exercise/hang
severity: error
summary: A callback does not return
check: exercise/plays
message: "the tool hangs {where}{details}"
why: >-
  The other threads were given their turns, and it still waited. The program would stop there.
reference: OpenMP 6.0 §34
fails:
  - code: |
      #include <pthread.h>
      static pthread_mutex_t lock;
      static void on_begin(void) { pthread_mutex_lock(&lock), pthread_mutex_lock(&lock); }
      static void start(void) { ON(parallel_begin, on_begin); }
    says: "hangs in the callback for parallel_begin"
passes:
  - code: |
      #include <pthread.h>
      static pthread_mutex_t lock;
      static void on_begin(void) { pthread_mutex_lock(&lock), pthread_mutex_unlock(&lock); }
      static void start(void) { ON(parallel_begin, on_begin); }
