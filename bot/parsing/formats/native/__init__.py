"""C and C++: GoogleTest, CTest, sanitizers and aborts."""
