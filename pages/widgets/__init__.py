"""Inputs, charts and other pieces that several pages use."""
