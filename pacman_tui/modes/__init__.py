"""Each way to play, with no Textual and no drawing."""
