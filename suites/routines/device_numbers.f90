! Every thread of every team gets its device's number from omp_get_device_num(), for each device
! that omp_get_num_devices() counts and for the host, which that count names.
! OPENMP: 5.1
! RULE: OpenMP 5.2, 18.7.2 (omp_set_default_device) to 18.7.5 (omp_get_device_num)
! COVERS: get-device-num, get-num-devices, default-device-routines
! ON-HOST: 1
! UNSUPPORTED: unlike-gpus
program device_numbers
  use omp_lib
  implicit none
  integer :: numbers(7), devices, device, expected, i

  devices = omp_get_num_devices()
  ! CHECK: some device: T
  print '(a, l2)', 'some device:', devices > 0

  do device = 0, devices
    call omp_set_default_device(device)
    numbers = -99
    !$omp target teams distribute parallel do num_teams(2) thread_limit(2) map(from: numbers)
    do i = 1, size(numbers)
      numbers(i) = omp_get_device_num()
    end do
    ! From 6.0 the host may call itself omp_initial_device, and not by the count.
    expected = merge(omp_get_initial_device(), device, device == devices)
    if (any(numbers /= expected)) print '(a, i0, a, 7(1x, i0))', 'device ', device, ' saw', numbers
  end do

  ! CHECK-NEXT: the host is the default: T, and is the initial device: T
  print '(a, l2, a, l2)', 'the host is the default:', omp_get_default_device() == devices, &
    ', and is the initial device:', omp_get_device_num() == omp_get_initial_device()
end program
