"""Words that are not inherited: loans from named donors, and from elsewhere."""
