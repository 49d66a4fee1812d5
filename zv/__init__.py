"""Zegen & Vloek."""
