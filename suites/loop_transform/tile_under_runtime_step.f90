! A loop whose step is a variable may be collapsed with the outer loop that a tile construct makes.
! OPENMP: 5.1
! RULE: OpenMP 5.2, 4.4.3 (collapse), 9.1 (tile)
! COVERS: tile
program tile_under_runtime_step
  implicit none
  integer, volatile :: unfoldable_step
  integer :: visits(4, 0:4), row, column, step

  unfoldable_step = 2
  step = unfoldable_step
  visits = 7
  !$omp target parallel do collapse(2) private(row, column) map(tofrom: visits)
  do column = 0, 4, step
    !$omp tile sizes(2)
    do row = 1, 4
      ! A wrong counter must show in the results, and not overrun them.
      visits(row, modulo(column, 5)) = visits(row, modulo(column, 5)) + 10*modulo(column, 5) + row
    end do
  end do
  print '(4i4)', visits
end program
