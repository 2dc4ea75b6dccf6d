// Each iteration of a loop construct may hold a parallel region, where a thread has several of them.
// OPENMP: 5.0
// RULE: OpenMP 5.2, 10.1 (parallel), 11.7 (loop)
// COVERS: loop
#include <stdio.h>

int main(void) {
  int visits[12] = {0};
#pragma omp target parallel loop num_threads(2) map(tofrom : visits)
  for (int row = 0; row < 4; ++row) {
#pragma omp parallel for
    for (int column = 0; column < 3; ++column)
      visits[3 * row + column] += 10 * row + column + 1;
  }
  for (int k = 0; k < 12; ++k)
    printf("visits[%d] = %d\n", k, visits[k]);
}
