"""Saved results, and a checker for them that imports no engine, law or class of the paper."""

from vcsearch.certificates.checking import Verdict, check_certificate
from vcsearch.certificates.writing import write_certificate

__all__ = ["Verdict", "check_certificate", "write_certificate"]
