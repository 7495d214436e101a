"""Being a companion: the `order`, its `behaviour`, and the `places` that are out of the way."""
