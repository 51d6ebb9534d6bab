"""The exhaustive search. docs/architecture.md explains how the modules fit together."""
