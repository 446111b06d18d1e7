"""What is kept between runs: settings, scores, progress and recordings."""
