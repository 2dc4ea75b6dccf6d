// A combined parallel loop with schedule(auto) may have a long counter and constant bounds.
// OPENMP: 4.5
// RULE: OpenMP 5.2, 11.5.3 (schedule)
// COVERS: schedule-auto
#include <stdio.h>

int main(void) {
  int cells[7] = {1, 2, 3, 4, 5, 6, 7};
#pragma omp target parallel for schedule(auto) map(tofrom : cells)
  for (long k = 0; k < 7; ++k)
    cells[k] += 10 * (int)(k + 1);
  for (int k = 0; k < 7; ++k)
    printf("cells[%d] = %d\n", k, cells[k]);
}
