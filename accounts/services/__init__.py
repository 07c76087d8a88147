"""Every change to a user: guests, ratings, sanctions, the inbox and preferences."""
