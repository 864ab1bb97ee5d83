"""Pictures. Only `canvas` needs Pillow, and it loads that at the first drawing."""
