"""Live votes: a lecturer's room, and the phones that follow it. docs/lectures.md describes them."""
