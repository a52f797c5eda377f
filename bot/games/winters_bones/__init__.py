"""Winter's Bones: mice, a hex map and two seasons."""
