# Stand-ins for types of the system's headers, as LP64 Linux has them. They let libclang type a
# tool's parameters when those headers are missing. Schema: ../schema/system-types.yaml.
version: 1
# What is handed to these does not run in the caller.
call_later: [atexit, at_quick_exit, pthread_create, thread, jthread, async, signal]
c: |
  typedef int pid_t, clockid_t;
  typedef unsigned int uid_t, gid_t, mode_t, uint, u_int, u_int32_t, uint_least32_t;
  typedef long ssize_t, off_t, off64_t, time_t, clock_t, intmax_t, int_fast32_t, int_fast64_t, int_least64_t;
  typedef unsigned long pthread_t, ulong, u_long, u_int64_t, uintmax_t, uint_fast16_t, uint_fast32_t,
    uint_fast64_t, uint_least64_t;
  typedef unsigned char u_char, u_int8_t, uint_fast8_t, uint_least8_t;
  typedef struct FILE FILE;
  typedef struct pthread_mutex_t pthread_mutex_t;
  typedef struct omp_lock_t omp_lock_t;
  typedef struct omp_nest_lock_t omp_nest_lock_t;
  struct timespec;
  struct timeval;
c++: |
  namespace std {
  using ::size_t, ::ptrdiff_t, ::intptr_t, ::uintptr_t, ::int32_t, ::uint32_t, ::int64_t, ::uint64_t,
    ::time_t, ::FILE;
  class string; class string_view; class mutex;
  template <class...> class vector; template <class...> class map; template <class...> class unordered_map;
  template <class...> class pair; template <class...> class optional; template <class...> class atomic;
  template <class...> class unique_ptr; template <class...> class shared_ptr; template <class...> class function;
  }
