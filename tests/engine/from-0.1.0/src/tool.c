static void on_idle(int cycles) {
  printf("%f\n", omp_get_wtime());
}
void setup(void) {
  ompt_set_callback(ompt_callback_acme_idle, (ompt_callback_t)on_idle);
}
