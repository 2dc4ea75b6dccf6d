! A false if clause, or the host's number in the device clause, makes a region work on the host's
! own data and makes an update move nothing, although the device holds a copy.
! OPENMP: 5.1
! RULE: OpenMP 5.2, 13.2 (device clause), 13.8 (target) and 13.9 (target update)
! COVERS: target-if, target-device, device-num-modifier
! ON-HOST: 1
! REQUIRES: separate-memory
program device_selection
  use omp_lib
  implicit none
  logical, volatile :: yes = .true., no = .false.
  integer :: values(3), device, host

  device = omp_get_default_device()
  host = omp_get_num_devices()
  values = [1, 2, 3]
  !$omp target enter data map(to: values)

  call add(values, 10, no, device)
  ! CHECK: false condition: 11 12 13
  print '(a, 3(1x, i0))', 'false condition:', values
  call add(values, 100, yes, host)
  ! CHECK-NEXT: number of the host: 111 112 113
  print '(a, 3(1x, i0))', 'number of the host:', values
  call add(values, 5000, yes, device)
  call fetch(values, no, device)
  call fetch(values, yes, host)
  ! CHECK-NEXT: nothing fetched: 111 112 113
  print '(a, 3(1x, i0))', 'nothing fetched:', values
  call fetch(values, yes, device)
  ! CHECK-NEXT: fetched: 5001 5002 5003
  print '(a, 3(1x, i0))', 'fetched:', values
  !$omp target exit data map(release: values)

contains

  subroutine add(array, amount, offload, number)
    integer, intent(inout) :: array(3)
    integer, value :: amount, number
    logical, value :: offload
    !$omp target if(offload) device(device_num: number)
    array = array + amount
    !$omp end target
  end subroutine

  subroutine fetch(array, wanted, number)
    integer, intent(inout) :: array(3)
    logical, value :: wanted
    integer, value :: number
    !$omp target update from(array) if(target update: wanted) device(number)
  end subroutine
end program
