"""What the ``mdi-course`` command does. No lesson imports this package."""
