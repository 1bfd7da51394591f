/* known-to-trace.yaml is for this program, run without arguments under `record --inquire`. */
int main(int count, char **arguments) {
  #pragma omp parallel num_threads(2)
  {
    #pragma omp for schedule(static, 1)
    for (int i = 0; i < 8; i++) {}
    if (count > 1) {
      #pragma omp sections
      { ;
        #pragma omp section
        ;
        #pragma omp section
        ;
      }
    }
  }
  #pragma omp parallel if(0)
  {
    #pragma omp flush
  }
  #pragma omp taskloop
  for (int i = 0; i < 8; i++) {}
}
