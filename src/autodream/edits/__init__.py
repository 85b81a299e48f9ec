"""Every change that a dream makes to a draft: the tools, upkeep and the budget."""
