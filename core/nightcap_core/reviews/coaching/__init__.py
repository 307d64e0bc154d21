"""What else a seat could have done, and what a Homie was weighing."""
