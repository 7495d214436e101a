"""Times every public call on a small real map and on a large generated one."""
