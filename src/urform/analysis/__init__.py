"""Chains the steps that an input lacks, and scores results against experts."""
