"""A game as frames that can be played, stepped and rewound."""
