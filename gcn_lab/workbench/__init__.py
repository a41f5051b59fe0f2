"""The workbench: a student types a graph, features and layers, and sees every step."""
