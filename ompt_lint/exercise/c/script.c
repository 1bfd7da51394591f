/* Reads a script. Its first line has the version, the seed, the time limit in milliseconds, the
   rounds, the liberties, the number of lines, the highest thread and object, and the period, first
   and last of the samples. The second has ompt_set_callback's answer for each event. Any other is

     OPERATION THREAD FLAGS TASK STATE PAIR TIME WORD... # comment

   where OPERATION is a callback, with a word for each parameter, or a step of player.c. */

static uint64_t *read_words(char **text, uint64_t *words) {
  for (char *end; **text == ' ' && (*text)[1] != '#'; *text = end) {
    *words++ = strtoull(*text, &end, 0);
    if (end == *text) say("unable its script has '%.*s' for a number", (int)strcspn(*text + 1, " \n"), *text + 1), _exit(FAILED);
  }
  return words;
}

static char *next_text_line(char **text) {
  char *comment = *text + strspn(*text, " #"), *end = strchr(*text, '\n');
  return *end = 0, *text = end + 1, comment;
}

static long read_script(const char *path) {
  struct stat status;
  int file = open(path, O_RDONLY);
  if (file < 0 || fstat(file, &status)) perror(path), _exit(FAILED);
  char *text = mmap(NULL, status.st_size, PROT_READ | PROT_WRITE, MAP_PRIVATE, file, 0);
  uint64_t *words = zeroed_memory((status.st_size + MAX_ANSWERS) * sizeof *words), head[11];
  close(file);
  text += strcspn(text, " "), read_words(&text, head), next_text_line(&text);
  version = head[0], seed = head[1], rounds = head[3], liberties = head[4], line_count = head[5];
  thread_count = head[6], object_count = head[7];
  sampling.period = head[8], sampling.first = head[9], sampling.last = head[10];
  lines = zeroed_memory(line_count * sizeof *lines);
  threads = zeroed_memory((head[6] + 1) * sizeof *threads);
  objects = zeroed_memory((head[7] + 1) * sizeof *objects);
  for (uint64_t number = 0; number <= head[6]; number++) threads[number].number = number;
  text += strcspn(text, " ");
  for (uint64_t *word = words, *end = read_words(&text, words); word < end; word++) answers[word - words] = *word;
  next_text_line(&text);
  for (line_t *line = lines; line < lines + line_count; line++) {
    size_t length = strcspn(text, " ");
    int operation = 0;
    while (!events[operation].name || strncmp(events[operation].name, text, length) || events[operation].name[length]) operation++;
    text += length;
    uint64_t *word = words;
    words = read_words(&text, words);
    *line = (line_t){operation, word[0], word[1], word[2], word[3], word[4], word[5], word + 6, next_text_line(&text)};
    if (operation == OP_shutdown) shutdown_line = line - lines;
  }
  return head[2];
}
