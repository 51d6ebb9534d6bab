import gc
import json
import re
import signal
from dataclasses import dataclass

import pytest
from hypothesis import HealthCheck, settings

from vcsearch.cli.main import main

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=40,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# A shell starts a background job with Ctrl-C ignored, and the tests that press it would never end.
signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_collection_finish():
    gc.freeze()  # or each full collection would walk through all the imported libraries


@dataclass
class Outcome:
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)

    def is_refusal(self, *causes):
        """Exit code 2, no answer, and one message that names each cause."""
        errors = re.findall(r"(?m)^error: .*(?:\n  .*)*", self.err)
        return self.code == 2 and not self.out and len(errors) == 1 and all(c in errors[0] for c in causes)


@pytest.fixture
def cli(capsys):
    """Runs `vcsearch` in this process: `cli("verify --class Hk --k 12 --certificate", path)`."""

    def run(command, *more):
        capsys.readouterr()
        code = main([*command.split(), *map(str, more)])
        return Outcome(code, *capsys.readouterr())

    return run
