"""Users' own bots: a function in a Python file, named as ``FILE.py:NAME``, or any callable."""
