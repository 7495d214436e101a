"""Walking up to a thing: the `order`, its `behaviour`, and the places that `surround` the thing."""
