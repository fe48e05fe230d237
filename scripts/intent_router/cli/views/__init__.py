"""Contracts, verifications and the gate as text, for a model or a person."""
