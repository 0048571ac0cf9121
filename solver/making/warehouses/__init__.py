"""The parts of the Sokoban generator. `docs/course.md` describes the method."""
