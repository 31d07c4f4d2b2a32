"""Readers that turn files, folders, archives and pasted text into recipes, triples and prose."""
