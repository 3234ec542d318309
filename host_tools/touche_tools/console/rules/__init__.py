"""Forms that edit the game file's rules, with the odds beside them."""
