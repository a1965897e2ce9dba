"""What each screen shows, worked out here so that templates only lay it out."""
