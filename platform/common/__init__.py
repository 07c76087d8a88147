"""What any app may use and no app owns."""
