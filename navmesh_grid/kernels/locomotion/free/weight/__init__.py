"""How a walker with `Handling` slows for what lies ahead, and changes its velocity."""
