"""What the user has decided, what each decision governs, and which ones bear on a file or a request."""
