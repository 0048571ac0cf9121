"""What a designer wants to know about a level. `docs/report.md` is the manual."""
