"""Saved results, and a checker for them that imports no engine, and nothing of the package `paper`."""

from vcsearch.certificates.checking import check_certificate
from vcsearch.certificates.verdict import Verdict
from vcsearch.certificates.writing import write_certificate

__all__ = ["Verdict", "check_certificate", "write_certificate"]
