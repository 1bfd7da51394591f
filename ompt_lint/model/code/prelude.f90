! Marks tell the tool which step of the scenario the program is in. The other routines check the
! program's own result, or have the tool ask and sample.
module ompt_lint
  interface
    integer(8) function ompt_lint_enter(step, body, number) bind(c)
      integer(8), value :: step, body, number
    end function
    integer(8) function ompt_lint_begin(step, entry, number, size) bind(c)
      integer(8), value :: step, entry, number, size
    end function
    subroutine ompt_lint_leave(entry) bind(c)
      integer(8), value :: entry
    end subroutine
    subroutine ompt_lint_end(body) bind(c)
      integer(8), value :: body
    end subroutine
    subroutine ompt_lint_expect(step, what, expected, found) bind(c)
      integer(8), value :: step, expected, found
      character :: what(*)
    end subroutine
    subroutine ompt_lint_due(step, amount) bind(c)
      integer(8), value :: step, amount
    end subroutine
    subroutine ompt_lint_done(step, amount) bind(c)
      integer(8), value :: step, amount
    end subroutine
    subroutine ompt_lint_expect_done(step, what) bind(c)
      integer(8), value :: step
      character :: what(*)
    end subroutine
    subroutine ompt_lint_occupy(step, mutex, change) bind(c)
      integer(8), value :: step, mutex, change
    end subroutine
    subroutine ompt_lint_meet(step, size) bind(c)
      integer(8), value :: step, size
    end subroutine
    subroutine ompt_lint_answer(entry, what, expected, found) bind(c)
      integer(8), value :: expected, found
      character :: entry(*), what(*)
    end subroutine
    subroutine ompt_lint_ask(topic, number) bind(c)
      integer(8), value :: number
      character :: topic(*)
    end subroutine
    subroutine ompt_lint_sample() bind(c)
    end subroutine
    subroutine ompt_lint_sample_by_signal() bind(c)
    end subroutine
    subroutine ompt_lint_probe() bind(c)
    end subroutine
    subroutine ompt_lint_paint() bind(c)
    end subroutine
    subroutine ompt_lint_finalize_tool() bind(c)
    end subroutine
    subroutine GOMP_atomic_start() bind(c, name="GOMP_atomic_start")
    end subroutine
    subroutine GOMP_atomic_end() bind(c, name="GOMP_atomic_end")
    end subroutine
  end interface
  interface ompt_lint_discard
    module procedure discard_integer, discard_logical, discard_real
  end interface
contains
  subroutine discard_integer(unused)
    integer :: unused
  end subroutine
  subroutine discard_logical(unused)
    logical :: unused
  end subroutine
  subroutine discard_real(unused)
    double precision :: unused
  end subroutine
end module
