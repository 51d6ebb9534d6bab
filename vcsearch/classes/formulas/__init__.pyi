from .formula import Formula as Formula
