"""Walking up to a thing: the `order`, its `tactic`, and the places that `surround` the thing."""
