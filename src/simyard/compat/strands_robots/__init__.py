"""strands-robots-sim's environments and Strands tools."""
