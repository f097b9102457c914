"""Views for files: what goes out, and what comes in."""
