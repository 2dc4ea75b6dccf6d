// Teams that get no chunk run no iteration, even where their chunk would begin past the limit of
// the counter's type.
// OPENMP: 4.5
// RULE: OpenMP 5.2, 4.4.2 (loop-iteration spaces), 11.6.1 (dist_schedule)
// COVERS: dist-schedule
#include <stdio.h>

int main(void) {
  int visits[8] = {1, 2, 3, 4, 5, 6, 7, 8};
#pragma omp target teams distribute num_teams(3) dist_schedule(static, 50) map(tofrom : visits)
  for (signed char k = 0; k < 6; ++k)
    // A wrong counter must show in the results, and not overrun them.
    visits[k & 7] += 10;
  for (int k = 0; k < 8; ++k)
    printf("visits[%d] = %d\n", k, visits[k]);
}
