void transpose(int n, double to[n][n], const double from[n][n]) {
#pragma omp parallel for collapse(2)
#pragma omp tile sizes(8, 8, 8)
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      to[j][i] = from[i][j];
}
