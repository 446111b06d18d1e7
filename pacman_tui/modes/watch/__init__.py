"""Watching a game, between bots or from a recording: it can be paused, stepped and rewound."""
