! As the default device, omp_initial_device keeps regions on the host, and omp_invalid_device makes
! the next one end the program.
! OPENMP: 5.2
! RULE: OpenMP 5.2, 13.2 (device clause) and 18.1 (runtime library definitions)
! COVERS: initial-device-constant, invalid-device-constant
! ON-HOST: 1
! EXIT: failure
program named_device_numbers
  use, intrinsic :: iso_fortran_env, only: output_unit
  use omp_lib
  implicit none

  ! CHECK: at first: on host 0
  call report('at first')
  call omp_set_default_device(omp_initial_device)
  ! CHECK-NEXT: initial device: on host 1
  call report('initial device')
  call omp_set_default_device(omp_invalid_device)
  call report('survived')

contains

  subroutine report(label)
    character(len=*), intent(in) :: label
    integer :: on_host
    on_host = -1
    !$omp target map(from: on_host)
    on_host = merge(1, 0, omp_is_initial_device())
    !$omp end target
    print '(2a, i0)', label, ': on host ', on_host
    flush (output_unit)
  end subroutine
end program
