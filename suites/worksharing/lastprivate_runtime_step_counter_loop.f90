! The counter of a loop construct may be lastprivate where its step is a variable.
! OPENMP: 5.0
! RULE: OpenMP 5.2, 5.4.5 (lastprivate), 11.7 (loop)
! COVERS: lastprivate, loop
program lastprivate_runtime_step_counter_loop
  implicit none
  integer, volatile :: unfoldable_step
  integer :: visits(7), k, step

  unfoldable_step = 3
  step = unfoldable_step
  visits = 5
  k = -1
  !$omp target parallel loop lastprivate(k) map(tofrom: visits)
  do k = 1, 7, step
    visits(k) = visits(k) + k
  end do
  print '(a, i0)', 'k = ', k
  print '(7i3)', visits
end program
