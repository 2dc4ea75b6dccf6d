// A tiled loop whose bound lies below its start runs no iteration.
// OPENMP: 5.1
// RULE: OpenMP 5.2, 4.4.2 (loop-iteration spaces), 9.1 (tile)
// COVERS: tile
#include <stdio.h>

static void add_to(int *cells, int first, int end) {
#pragma omp target map(tofrom : cells[0 : 7])
#pragma omp tile sizes(2)
  for (int k = first; k < end; ++k)
    cells[k] += 10;
}

int main(void) {
  int cells[7] = {1, 2, 3, 4, 5, 6, 7};
  volatile int low = 2, high = 5;
  add_to(cells, low, high);
  add_to(cells, high, low);
  for (int k = 0; k < 7; ++k)
    printf("cells[%d] = %d\n", k, cells[k]);
}
