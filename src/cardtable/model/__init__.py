"""The networks: what they read, how they run, and their weights.

The policy scores a seat's choices from what that seat knows. The critic values a position with
every hand in sight. The belief says where the unseen cards are likely to lie.
"""
