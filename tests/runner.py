import subprocess
import sys


class Pytest:
    """Lets `manage.py test` run the suite."""

    def __init__(self, **options):
        pass

    def run_tests(self, labels):
        return subprocess.call([sys.executable, "-m", "pytest", *labels])
