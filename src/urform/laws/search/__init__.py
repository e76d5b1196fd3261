"""Finding laws. The search handles a small family of rules in numeric form, and writes its result in the notation."""
