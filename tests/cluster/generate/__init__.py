"""Seeded random manifests, for comparing podfit with a real control plane."""
