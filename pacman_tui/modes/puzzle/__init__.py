"""Proved positions to solve."""
