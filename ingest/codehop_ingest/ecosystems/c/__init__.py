"""The ecosystem of C and C++."""
