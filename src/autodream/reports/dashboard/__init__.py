"""The dashboard: one HTML page that carries its data, styles and scripts."""
