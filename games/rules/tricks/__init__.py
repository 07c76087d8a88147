"""The rules of one trick: reading a lead, following it, and finding the winner."""
