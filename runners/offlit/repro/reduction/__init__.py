"""`offlit reduce`: shrinks a failing program with C-Vise, and keeps it a true reproducer."""
