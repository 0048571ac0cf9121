"""Run my code: a learner's own solver, tried on the board and on exercises."""
