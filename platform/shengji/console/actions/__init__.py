"""What staff can do. Each action is a form with a reason and a confirmation."""
