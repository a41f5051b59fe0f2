"""Fill-in notebooks, one for each lecture. They check a student's code on the student's machine."""
