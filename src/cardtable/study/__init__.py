"""What a person learns from: reviews, progress, drills, the lesson and the daily deal."""
