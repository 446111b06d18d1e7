"""Figures for slides, handouts and notebooks, as SVG or DOT."""
