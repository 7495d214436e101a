"""One module for each order. The module `order` has their base classes."""
