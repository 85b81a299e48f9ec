"""The safety rules, as pure functions of the files before and after a change."""
