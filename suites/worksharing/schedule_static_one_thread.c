// Under distribute parallel for with schedule(static, 1), a team of one thread runs all its
// iterations.
// OPENMP: 4.5
// RULE: OpenMP 5.2, 11.5.3 (schedule), 11.6 (distribute)
// COVERS: schedule-static
#include <stdio.h>

int main(void) {
  int cells[7] = {1, 2, 3, 4, 5, 6, 7};
#pragma omp target teams distribute parallel for num_teams(2) num_threads(1) schedule(static, 1)   \
    map(tofrom : cells)
  for (int k = 0; k < 7; ++k)
    cells[k] += 10 * (k + 1);
  for (int k = 0; k < 7; ++k)
    printf("cells[%d] = %d\n", k, cells[k]);
}
