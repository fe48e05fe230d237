"""One pass over a workspace: ranked files, and findings from each surface."""
