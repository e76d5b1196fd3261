"""Kessler's multilateral permutation test of whether languages are related."""
