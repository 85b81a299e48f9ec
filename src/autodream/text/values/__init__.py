"""Reading dates, times, numbers and addresses as people write them."""
