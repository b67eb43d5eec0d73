"""What surrounds the lessons: exercises, pictures, live figures, the audit and the tools."""
