"""Treewidth of any graph: bounds, decompositions, zones and havens."""
