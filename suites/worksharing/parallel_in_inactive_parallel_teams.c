// Within a team, a parallel region that its if clause made inactive may hold an active one.
// OPENMP: 4.5
// RULE: OpenMP 5.2, 10.1 (parallel), 10.2 (teams)
// COVERS: worksharing-loop
#include <stdio.h>

int main(void) {
  int cells[4] = {1, 2, 3, 4};
#pragma omp target teams num_teams(1) map(tofrom : cells)
#pragma omp parallel if (0)
#pragma omp parallel for
  for (int k = 0; k < 4; ++k)
    cells[k] += 10 * (k + 1);
  for (int k = 0; k < 4; ++k)
    printf("cells[%d] = %d\n", k, cells[k]);
}
