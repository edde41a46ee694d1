//! Positions as text and SVG.
