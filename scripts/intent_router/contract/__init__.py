"""The contract: its format, the rules that change it, its evidence and its verification."""
