"""A harness's event in, a short line out."""
