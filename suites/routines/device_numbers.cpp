// Every number below omp_get_num_devices() can be made the default device. A region then runs
// there, and omp_get_device_num() gives that number back.
// OPENMP: 5.0
// RULE: OpenMP 5.2, 18.7.2 (omp_set_default_device) to 18.7.5 (omp_get_device_num)
// COVERS: get-device-num, get-num-devices, default-device-routines
// ON-HOST: 1
// UNSUPPORTED: unlike-gpus
#include <cstdio>
#include <omp.h>

struct Place {
  int number = -99, on_host = -1;
};

static Place place_of_region() {
  Place place;
#pragma omp target map(from : place)
  place = {omp_get_device_num(), omp_is_initial_device() != 0};
  return place;
}

int main() {
  const int devices = omp_get_num_devices(), host = omp_get_initial_device();
  // CHECK: some device: 1
  std::printf("some device: %d\n", devices > 0);

  for (int device = devices - 1; device >= 0; --device) {
    omp_set_default_device(device);
    const Place place = place_of_region();
    if (omp_get_default_device() != device || place.number != device || place.on_host != 0)
      std::printf("device %d: the default is %d; the region has number %d, on host %d\n", device,
                  omp_get_default_device(), place.number, place.on_host);
  }

  omp_set_default_device(host);
  const Place place = place_of_region();
  // CHECK-NEXT: host: on host 1, the region has its number 1, the caller too 1
  std::printf("host: on host %d, the region has its number %d, the caller too %d\n", place.on_host,
              place.number == host, omp_get_device_num() == host);
}
