// A non-rectangular nest of three loops runs no iteration if the constant bounds of its outer loop
// allow none.
// OPENMP: 5.0
// RULE: OpenMP 5.2, 4.4.1 (canonical loop nest form), 4.4.3 (collapse)
// COVERS: collapse-nonrectangular
#include <stdio.h>

enum { PLANES = 0 };

int main(void) {
  int visits = 5;
#pragma omp target map(tofrom : visits)
  {
#pragma omp parallel for collapse(3) reduction(+ : visits)
    for (int plane = 0; plane < PLANES; ++plane)
      for (int row = 0; row < plane + 4; ++row)
        for (int column = 0; column < row + 4; ++column)
          visits += 1;
    visits *= 10;
  }
  printf("visits = %d\n", visits);
}
