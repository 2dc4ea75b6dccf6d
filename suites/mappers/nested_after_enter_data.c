// An array that needs its members' mappers is copied back under tofrom, whatever map type an
// earlier directive gave to another array of its type.
// OPENMP: 5.0
// RULE: OpenMP 5.2, 5.8.2 (mapper identifiers), 5.8.3 (map)
// COVERS: mapper-nested
#include <stdio.h>

struct Buffer {
  int length, *values;
};
#pragma omp declare mapper(struct Buffer buffer) map(buffer, buffer.values[0 : buffer.length])

struct Slot {
  int tag;
  struct Buffer buffer;
};

int main(void) {
  int inputs[2] = {10, 20}, outputs[2] = {3, 4};
  struct Slot sources[1] = {{1, {2, inputs}}}, sinks[1] = {{2, {2, outputs}}};
#pragma omp target enter data map(to : sources)
#pragma omp target map(to : sources) map(tofrom : sinks)
  for (int k = 0; k < 2; ++k)
    sinks[0].buffer.values[k] += sources[0].buffer.values[k];
#pragma omp target exit data map(release : sources)
  printf("outputs = %d %d\n", outputs[0], outputs[1]);
}
