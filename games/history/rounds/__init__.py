"""Reading finished rounds back."""
