"""What is kept between runs: settings, scores, ladder progress and recordings."""
