"""The ledger of the paper's statements (Thomas, arXiv:2208.06442), each with a verdict and a check."""
