"""What readers state and checks judge, one module per subject."""
