// A parallel region within a loop construct reduces into the loop's private copy of the item.
// OPENMP: 5.0
// RULE: OpenMP 5.2, 5.5.8 (reduction clause), 11.7 (loop)
// COVERS: reduction-constructs
#include <stdio.h>

int main(void) {
  int sum = 5;
#pragma omp target parallel loop num_threads(3) reduction(+ : sum)
  for (int row = 0; row < 4; ++row) {
#pragma omp parallel loop reduction(+ : sum)
    for (int column = 0; column < 3; ++column)
      sum += 10 * row + column + 1;
  }
  printf("sum = %d\n", sum);
}
