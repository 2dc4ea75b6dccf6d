! Each thread of a collapsed parallel do simd nest has its own counters, whatever their steps.
! OPENMP: 4.5
! RULE: OpenMP 5.2, 5.1.1 (variables referenced in a construct)
! COVERS: collapse-steps
program parallel_simd_runtime_step
  implicit none
  integer, volatile :: unfoldable_step
  integer :: visits(15, 16), row, column, step

  unfoldable_step = 2
  step = unfoldable_step
  visits = 7
  !$omp target parallel do simd collapse(2) map(tofrom: visits)
  do column = 1, 16
    do row = 1, 15, step
      visits(row, column) = visits(row, column) + 20*column + row
    end do
  end do
  print '(15i4)', visits
end program
