// The pointer counter of a composite loop may start at an array's own address.
// OPENMP: 4.5
// RULE: OpenMP 5.2, 4.4.1 (canonical loop nest form), 11.6 (distribute)
// COVERS: worksharing-loop
#include <stdio.h>

int main(void) {
  int cells[7] = {1, 2, 3, 4, 5, 6, 7};
#pragma omp target teams distribute parallel for num_teams(2) map(tofrom : cells)
  for (int *cell = cells; cell < cells + 5; ++cell)
    *cell += 10;
  for (int k = 0; k < 7; ++k)
    printf("cells[%d] = %d\n", k, cells[k]);
}
