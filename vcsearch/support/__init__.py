"""Small tools that know nothing of VC-dimensions."""
