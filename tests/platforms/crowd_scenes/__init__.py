"""Many agents on one course, with every order and option."""
