"""The speed of each interface, alone and beside other libraries. See docs/performance.md."""
