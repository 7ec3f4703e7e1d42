"""Text or bytes in, a Report out. No I/O."""
