"""One search over pages, clues, people, things and the log."""
