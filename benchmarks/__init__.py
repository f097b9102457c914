"""Times the real server against a bare Django view. Run it with `python -m benchmarks`."""
