"""Certificates that release 0.1.0 wrote still check against their files, as those were read then."""

import json
from pathlib import Path

import pytest

STORED = json.loads((Path(__file__).parent / "cases" / "release-0.1.0.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("name", STORED)
def test_a_certificate_gets_the_system_that_was_certified(name, cli, tmp_path):
    (tmp_path / "input").write_bytes(STORED[name]["input"].encode())
    (tmp_path / "certificate").write_text(json.dumps(STORED[name]["certificate"]))
    outcome = cli("check", tmp_path / "certificate", "--input", tmp_path / "input")
    assert outcome.code == 0, outcome.err
