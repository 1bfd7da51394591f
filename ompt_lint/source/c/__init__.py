"""The one reader of C and C++: tokens, the preprocessor, syntax, flow and types."""
