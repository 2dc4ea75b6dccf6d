// The device clause chooses where a region runs, and a false if clause overrides it with the host.
// Neither expression is cut down to an int on the way.
// OPENMP: 5.1
// RULE: OpenMP 5.2, 13.2 (device clause) and 13.8 (target)
// COVERS: target-if, target-device, device-num-modifier
// ON-HOST: 3
#include <cstdio>
#include <omp.h>

template <typename Condition, typename Number> const char *place(Condition offload, Number number) {
  int on_host = -1;
#pragma omp target if (offload) device(device_num : number) map(from : on_host)
  on_host = omp_is_initial_device() != 0;
  return on_host == 1 ? "host" : on_host == 0 ? "device" : "nowhere";
}

int main() {
  const int device = omp_get_default_device();
  const int host = omp_get_num_devices();

  // CHECK: bool: device host host host
  std::printf("bool: %s %s %s %s\n", place(true, device), place(false, device), place(true, host),
              place(false, host));

  // The low half of this condition is zero.
  volatile long long wide = 1LL << 32;
  // CHECK-NEXT: 64 bits: device host host
  std::printf("64 bits: %s %s %s\n", place(wide, 0LL + device), place(wide - wide, 0LL + device),
              place(wide, 0LL + host));

  const auto narrow_device = static_cast<unsigned char>(device);
  const auto narrow_host = static_cast<unsigned char>(host);
  volatile double fraction = 0.25;
  // CHECK-NEXT: double: device host host
  std::printf("double: %s %s %s\n", place(fraction, narrow_device),
              place(0 * fraction, narrow_device), place(fraction, narrow_host));

  const int *const nothing = nullptr;
  // CHECK-NEXT: pointer: device host
  std::printf("pointer: %s %s\n", place(&host, device), place(nothing, device));
}
