"""Speed, memory and crashes, measured against their targets. docs/performance.md has the method."""
