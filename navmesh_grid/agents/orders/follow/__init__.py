"""Being a companion: the `order`, its `tactic`, and the `places` that are out of the way."""
