"""The kinds of question that a Navigator answers, one a module, by lattice index."""
